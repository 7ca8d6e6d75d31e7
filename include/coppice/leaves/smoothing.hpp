// Smoothed leaves. A small leaf's own rows are a poor guide, and a pure one claims certainty.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <utility>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/leaves/clipping.hpp"
#include "coppice/leaves/estimates.hpp"
#include "coppice/tree/edit.hpp"
#include "coppice/tree/parts.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {

/// A policy that changes what the nodes predict, after pruning. It may declare `needs_classes`.
template <class S>
concept Smoother = requires(const S& smoother, TreeParts& tree) {
  smoother.smooth(tree);
};

/// Adds `count` cases of every class to each node.
struct Laplace {
  static constexpr bool needs_classes = true;
  double count = 1;

  void check() const {
    detail::check_option(count >= 0 && std::isfinite(count), "Laplace", count,
                         "a finite value >= 0");
  }

  void smooth(TreeParts& tree) const {
    const auto classes = static_cast<double>(tree.labels.size());
    for (NodeId id = 0; id < tree.table.nodes.size(); ++id) {
      const Node& node = tree.table.nodes[id];
      if (node.weight == 0) continue;
      const double own = 1 / (1 + count / node.weight * classes);
      std::vector<double> odds = detail::estimate_of(tree, node);
      for (double& share : odds) share = share * own + (1 - own) / classes;
      detail::set_estimate(tree, id, odds);
    }
  }
};

/// Hierarchical shrinkage (Agarwal and others, 2022): the change that each test makes to the
/// prediction is divided by 1 + `strength` / the weight at that test.
struct Shrinkage {
  double strength = 10;

  void check() const {
    detail::check_option(strength >= 0 && std::isfinite(strength), "Shrinkage", strength,
                         "a finite value >= 0");
  }

  void smooth(TreeParts& tree) const {
    const auto& nodes = tree.table.nodes;
    // The part of each node's new estimate that comes from its ancestors, and the weight of its
    // own. Summed this way every step is a mean, so no difference can overflow or turn negative.
    std::vector<std::vector<double>> inherited(nodes.size());
    std::vector<double> trust(nodes.size(), 1);
    for (NodeId id = 0; id < nodes.size(); ++id) {
      if (nodes[id].weight == 0) continue;
      std::vector<double> estimate = detail::estimate_of(tree, nodes[id]);
      std::vector<double> passed_on = std::move(inherited[id]);
      passed_on.resize(estimate.size());
      const double kept = 1 / (1 + strength / nodes[id].weight);
      for (std::size_t k = 0; k < estimate.size(); ++k) {
        const double own = std::exchange(estimate[k], passed_on[k] + trust[id] * estimate[k]);
        passed_on[k] += (trust[id] - kept) * own;
      }
      for (NodeId child = nodes[id].children.begin; child < nodes[id].children.end(); ++child) {
        inherited[child] = passed_on;
        trust[child] = kept;
      }
      detail::set_estimate(tree, id, estimate);
    }
  }
};

static_assert(Smoother<Laplace> && Smoother<Shrinkage>);

/// A smoothed copy of a fitted tree. It obeys the same constraints. Throws `OptionError` for
/// `Laplace` on a regression tree.
template <std::derived_from<Tree> T, Smoother S>
T smooth(const T& tree, const S& smoother) {
  return detail::edited(tree, smoother, [&](TreeParts& parts) {
    smoother.smooth(parts);
    detail::clip_to_constraints(parts);
  });
}

}  // namespace coppice
