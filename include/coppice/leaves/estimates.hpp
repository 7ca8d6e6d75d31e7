// Reading and replacing what the nodes of a tree predict, without touching their tests or counts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "coppice/tree/parts.hpp"

namespace coppice::detail {

/// A node's value in regression; otherwise its probability of every class.
inline std::vector<double> estimate_of(const TreeParts& tree, const Node& node) {
  if (tree.task == Task::regression) return {node.value};
  std::vector<double> odds(tree.labels.size());
  tree.table.for_each_probability(node,
                                  [&](std::uint32_t index, double share) { odds[index] = share; });
  return odds;
}

/// Also updates the predicted class, and the empty leaves that predict as this node does.
inline void set_estimate(TreeParts& tree, NodeId id, std::span<const double> estimate) {
  NodeTable& table = tree.table;
  Node& node = table.nodes[id];
  if (tree.task == Task::regression) {
    node.value = estimate[0];
  } else {
    std::vector<ClassWeight> odds;
    for (std::uint32_t index = 0; index < estimate.size(); ++index) {
      if (estimate[index] > 0) odds.push_back({index, estimate[index]});
    }
    node.probabilities = table.add(odds);
    node.majority = table.costs.choose_by_probabilities(odds);
  }
  for (NodeId child = node.children.begin; child < node.children.end(); ++child) {
    if (table.nodes[child].weight == 0) table.nodes[child] = node.empty_child();
  }
}

/// Takes the tilt of a cost matrix back out of the probabilities.
inline void undo_tilts(TreeParts& tree) {
  const auto& tilts = tree.table.costs.tilts;
  for (NodeId id = 0; !tilts.empty() && id < tree.table.nodes.size(); ++id) {
    if (tree.table.nodes[id].weight == 0) continue;
    std::vector<double> odds = estimate_of(tree, tree.table.nodes[id]);
    double total = 0;
    for (std::size_t k = 0; k < odds.size(); ++k) total += odds[k] /= tilts[k];
    for (double& share : odds) share /= total;
    set_estimate(tree, id, odds);
  }
}

}  // namespace coppice::detail
