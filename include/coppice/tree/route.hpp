// Sending one row down a tree. This is the one statement of what a test means.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

#include "coppice/data/schema.hpp"
#include "coppice/tree/node.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice::detail {

/// The branch that the test of `node` has for `value`; none if it is missing or an unseen category.
inline std::optional<std::uint32_t> known_branch(const NodeTable& table, const Node& node,
                                                 double value) {
  if (node.test == Test::threshold) {
    if (std::isnan(value)) return std::nullopt;
    return value <= node.threshold ? 0U : 1U;
  }
  if (node.test == Test::categories) {
    if (!is_category(value, node.children.size)) return std::nullopt;
    return static_cast<std::uint32_t>(value);
  }
  const auto routes = node.routes.of(table.routes);
  const auto found = std::partition_point(
      routes.begin(), routes.end(), [&](const Route& route) { return route.category < value; });
  if (found == routes.end() || found->category != value) return std::nullopt;
  return found->branch;
}

/// The branch that a row with `value` takes; none if the row is shared among the branches.
inline std::optional<std::uint32_t> branch_of(const NodeTable& table, const Node& node,
                                              double value) {
  const auto branch = known_branch(table, node, value);
  return branch ? branch : node.missing_branch;
}

/// Follows a row from node `id` to its leaf, or to the first node that shares it.
/// `row(feature)` gives its values.
template <class Row>
NodeId descend(const NodeTable& table, NodeId id, const Row& row) {
  while (!table.nodes[id].is_leaf()) {
    const Node& node = table.nodes[id];
    const auto branch = branch_of(table, node, row(node.feature));
    if (!branch) break;
    id = node.children.begin + *branch;
  }
  return id;
}

/// Calls `visit(leaf, share)` for each leaf under `id` that the row reaches. The shares sum to
/// `share`. Only the lighter children are entered by recursion, so the stack stays small.
template <class Row, class Visit>
void for_each_leaf(const NodeTable& table, NodeId id, const Row& row, const Visit& visit,
                   double share = 1) {
  for (id = descend(table, id, row); !table.nodes[id].is_leaf(); id = descend(table, id, row)) {
    const Node& node = table.nodes[id];
    id = table.heaviest_child(node);
    for (NodeId child = node.children.begin; child < node.children.end(); ++child) {
      const double weight = table.nodes[child].weight;
      if (child == id || weight == 0) continue;
      for_each_leaf(table, child, row, visit, share * (weight / node.weight));
    }
    share *= table.nodes[id].weight / node.weight;
  }
  visit(id, share);
}

}  // namespace coppice::detail
