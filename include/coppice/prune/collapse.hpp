// Pruners that remove tests which make no difference to the training rows' predicted classes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "coppice/prune/pruner.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice {

/// C4.5's collapse: a subtree that saves less than a thousandth of a training error becomes a leaf.
struct Collapse {
  static constexpr bool needs_classes = true;

  static void prune(TreeParts& tree, const Evidence& /*evidence*/) {
    auto& nodes = tree.table.nodes;
    const double least = 1e-3 * tree.table.case_weight();
    std::vector<double> grown_errors(nodes.size());  // of each subtree before any of it collapses
    for (std::size_t id = nodes.size(); id-- > 0;) {
      const double own = tree.table.errors(nodes[id]);
      grown_errors[id] = nodes[id].is_leaf() ? own : 0;
      if (nodes[id].is_leaf()) continue;
      for (const double errors : nodes[id].children.of(grown_errors)) grown_errors[id] += errors;
      if (grown_errors[id] >= own - least) nodes[id].make_leaf(LeafReason::pruned);
    }
  }
};

/// Merges sibling leaves that all predict the same class, until none are left.
struct MergeLeaves {
  static constexpr bool needs_classes = true;

  static void prune(TreeParts& tree, const Evidence& /*evidence*/) {
    auto& nodes = tree.table.nodes;
    for (std::size_t id = nodes.size(); id-- > 0;) {
      const auto children = nodes[id].children.of(nodes);
      const auto agrees = [&](const Node& child) {
        return child.is_leaf() && child.majority == nodes[id].majority;
      };
      if (!children.empty() && std::all_of(children.begin(), children.end(), agrees)) {
        nodes[id].make_leaf(LeafReason::pruned);
      }
    }
  }
};

static_assert(Pruner<Collapse> && Pruner<MergeLeaves>);

}  // namespace coppice
