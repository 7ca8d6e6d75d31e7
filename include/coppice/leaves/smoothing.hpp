// Smoothed leaves. A small leaf's own rows are a poor guide, and a pure one claims certainty.
#pragma once

#include <cmath>
#include <concepts>
#include <cstddef>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/leaves/clipping.hpp"
#include "coppice/leaves/estimates.hpp"
#include "coppice/tree/blend.hpp"
#include "coppice/tree/edit.hpp"
#include "coppice/tree/parts.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {
namespace detail {

/// Stores the smoothed estimates in the nodes or, for many classes, adds to `TreeParts::smoothing`.
inline void take_step(TreeParts& tree, const SmoothingStep& step) {
  constexpr std::size_t most_classes_stored = 32;
  const bool stores = tree.labels.size() <= most_classes_stored;
  tree.smoothing.push_back(step);
  const std::vector<NodeId> parents = tree.table.parents();
  // Going backwards, a node's ancestors are still as they were.
  for (auto id = static_cast<NodeId>(parents.size()); id-- > 0;) {
    if (tree.table.nodes[id].weight == 0) continue;
    const Blend blend(tree, tree.smoothing, parents, id);
    if (stores) {
      set_estimate(tree, id, blend.estimate());
    } else if (blend.terms().size() > 1 || !tree.table.costs.tilts.empty()) {
      choose_class(tree.table, id, without_zeros(blend.estimate()));
    }
  }
  if (stores) tree.smoothing.clear();
}

}  // namespace detail

/// A policy that changes what the nodes predict, after pruning. It may declare `needs_classes`.
template <class S>
concept Smoother = requires(const S& smoother, TreeParts& tree) {
  smoother.smooth(tree);
};

/// Adds `count` cases of every class to each node; see `NodeTable::case_weight`.
struct Laplace {
  static constexpr bool needs_classes = true;
  double count = 1;

  void check() const {
    detail::check_option(count >= 0 && std::isfinite(count), "Laplace", count,
                         "a finite value >= 0");
  }

  void smooth(TreeParts& tree) const {
    detail::take_step(tree, {Towards::even_odds, count * tree.table.case_weight()});
  }
};

/// Hierarchical shrinkage (Agarwal and others, 2022): the change that each test makes to the
/// prediction is divided by 1 + `strength` / the cases at that test.
struct Shrinkage {
  double strength = 10;

  void check() const {
    detail::check_option(strength >= 0 && std::isfinite(strength), "Shrinkage", strength,
                         "a finite value >= 0");
  }

  void smooth(TreeParts& tree) const {
    detail::take_step(tree, {Towards::ancestors, strength * tree.table.case_weight()});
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
