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

/// Gives the empty leaves below node `id` its prediction.
inline void update_empty_children(NodeTable& table, NodeId id) {
  const Node& node = table.nodes[id];
  for (NodeId child = node.children.begin; child < node.children.end(); ++child) {
    if (table.nodes[child].weight == 0) table.nodes[child] = node.empty_child();
  }
}

/// Makes node `id` predict the class that these probabilities call for.
inline void choose_class(NodeTable& table, NodeId id, std::span<const ClassWeight> odds) {
  table.nodes[id].majority = table.costs.choose_by_probabilities(odds);
  update_empty_children(table, id);
}

inline void set_probabilities(NodeTable& table, NodeId id, std::span<const ClassWeight> odds) {
  table.nodes[id].probabilities = table.add(odds);
  choose_class(table, id, odds);
}

inline std::vector<ClassWeight> without_zeros(std::span<const double> estimate) {
  std::vector<ClassWeight> odds;
  odds.reserve(estimate.size());
  for (std::uint32_t index = 0; index < estimate.size(); ++index) {
    if (estimate[index] > 0) odds.push_back({index, estimate[index]});
  }
  return odds;
}

/// Also updates the predicted class, and the empty leaves that predict as this node does.
inline void set_estimate(TreeParts& tree, NodeId id, std::span<const double> estimate) {
  if (tree.task == Task::classification) {
    return set_probabilities(tree.table, id, without_zeros(estimate));
  }
  tree.table.nodes[id].value = estimate[0];
  update_empty_children(tree.table, id);
}

/// Takes the tilt of a cost matrix back out of the probabilities.
inline void undo_tilts(NodeTable& table) {
  const auto& tilts = table.costs.tilts;
  std::vector<ClassWeight> odds;
  for (NodeId id = 0; !tilts.empty() && id < table.nodes.size(); ++id) {
    if (table.nodes[id].weight == 0) continue;
    odds.clear();
    double total = 0;
    table.for_each_probability(table.nodes[id], [&](std::uint32_t index, double share) {
      odds.push_back({index, share / tilts[index]});
      total += odds.back().weight;
    });
    for (ClassWeight& item : odds) item.weight /= total;
    std::erase_if(odds, [](const ClassWeight& item) { return item.weight == 0; });
    set_probabilities(table, id, odds);
  }
}

}  // namespace coppice::detail
