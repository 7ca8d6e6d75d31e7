// Reduced-error pruning (Quinlan, 1987).
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "coppice/prune/pruner.hpp"
#include "coppice/tree/held_out.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice {

/// From the bottom up, a subtree becomes a leaf unless it does better than that leaf on the
/// held-out rows. `HoldOut` or `HeldOutRows` says which rows those are.
struct ReducedError {
  static constexpr bool needs_held_out = true;

  static void prune(TreeParts& tree, const Evidence& evidence) {
    auto& nodes = tree.table.nodes;
    std::vector<double> losses = leaf_losses(tree.table, *evidence.held_out);
    for (std::size_t id = nodes.size(); id-- > 0;) {
      if (nodes[id].is_leaf()) continue;
      double below = 0;
      for (const double loss : nodes[id].children.of(losses)) below += loss;
      if (below >= losses[id] * (1 - detail::rounding)) {
        nodes[id].make_leaf(LeafReason::pruned);
      } else {
        losses[id] = below;
      }
    }
  }

 private:
  /// The loss at each node if it were a leaf.
  static std::vector<double> leaf_losses(const NodeTable& table, const detail::HeldOut& held_out) {
    std::vector<double> losses(table.nodes.size());
    std::vector<std::pair<NodeId, std::vector<detail::Case>>> pending;
    pending.emplace_back(0, held_out.cases());
    while (!pending.empty()) {
      const auto [id, cases] = std::move(pending.back());
      pending.pop_back();
      const Node& node = table.nodes[id];
      losses[id] = held_out.loss(table, node, cases);
      if (node.is_leaf()) continue;
      NodeId child = node.children.begin;
      for (auto& part : held_out.divide(table, node, cases)) {
        if (!part.empty()) pending.emplace_back(child, std::move(part));
        ++child;
      }
    }
    return losses;
  }
};
static_assert(Pruner<ReducedError>);

}  // namespace coppice
