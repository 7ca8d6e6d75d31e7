// Makes the predictions of a tree obey its constraints.
#pragma once

#include <algorithm>
#include <array>
#include <numeric>
#include <span>
#include <vector>

#include "coppice/leaves/estimates.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice::detail {

/// By feature: 1 if the value, or the probability of the last class, may only rise with it; -1 if
/// it may only fall; else 0.
inline std::vector<int> directions_of(const TreeParts& tree) {
  std::vector<int> directions(tree.schema.features.size());
  for (const Constraint& item : tree.constraints) {
    const bool is_last = tree.labels.empty() || item.class_index == 1;
    directions[item.feature] = item.increasing == is_last ? 1 : -1;
  }
  return directions;
}

/// Gives each side of a constrained threshold its half of the range that its parent may predict,
/// and clips every node to its range.
inline void clip_to_constraints(TreeParts& tree) {
  if (tree.constraints.empty() || tree.labels.size() == 1) return;
  const auto& nodes = tree.table.nodes;
  const std::vector<int> directions = directions_of(tree);
  std::vector<std::array<double, 2>> ranges(nodes.size(), {-infinity, infinity});
  for (NodeId id = 0; id < nodes.size(); ++id) {
    const Node& node = nodes[id];
    if (node.weight == 0) continue;
    const auto clipped = [&](NodeId of) {
      const double level = estimate_of(tree, nodes[nodes[of].weight > 0 ? of : id]).back();
      return std::clamp(level, ranges[id][0], ranges[id][1]);
    };
    const double level = clipped(id);
    if (level != estimate_of(tree, node).back()) {
      const std::array odds{1 - level, level};
      set_estimate(tree, id, std::span(odds).last(tree.labels.empty() ? 1 : 2));
    }
    std::fill_n(ranges.begin() + node.children.begin, node.children.size, ranges[id]);
    if (node.test != Test::threshold || node.threshold == infinity) continue;
    const int direction = directions[node.feature];
    if (direction == 0) continue;
    const NodeId lesser = node.children.begin + (direction > 0 ? 0 : 1);
    const NodeId greater = node.children.begin + (direction > 0 ? 1 : 0);
    ranges[lesser][1] = ranges[greater][0] = std::midpoint(clipped(lesser), clipped(greater));
  }
}

}  // namespace coppice::detail
