// The part of computing SHAP values that is the same for every row.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "coppice/explain/given_weight.hpp"
#include "coppice/explain/shap/gauss.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice::detail {

/// A depth-first walk of the tree's edges, and the points to integrate at.
struct ShapPlan {
  struct Edge {
    NodeId child = 0;
    std::uint32_t branch = 0;
    std::uint32_t feature = 0;
    std::size_t depth = 0;     ///< of the child
    std::size_t previous = 0;  ///< the depth of the last edge above it on this feature, or 0
    double share = 1;          ///< of a row that the parent shares among its branches
    double cover = 1;          ///< the share of the parent's training rows, as they were given
  };

  /// For the class at `index` of the labels, or else for every output.
  ShapPlan(const Tree& tree, std::optional<std::uint32_t> index)
      : first_output(index.value_or(0)),
        outputs(index ? 1 : std::max<std::size_t>(1, tree.labels().size())) {
    std::vector<std::size_t> last(tree.schema().features.size());
    std::vector<Edge> path;
    std::size_t distinct = 0;
    std::size_t most_distinct = 0;
    for (std::vector<Edge> pending = edges_of(tree, {}); !pending.empty();) {
      Edge edge = pending.back();
      pending.pop_back();
      for (; path.size() >= edge.depth; path.pop_back()) {
        last[path.back().feature] = path.back().previous;
        distinct -= path.back().previous == 0 ? 1U : 0U;
      }
      edge.previous = std::exchange(last[edge.feature], edge.depth);
      distinct += edge.previous == 0 ? 1U : 0U;
      most_distinct = std::max(most_distinct, distinct);
      path.push_back(edge);
      edges.push_back(edge);
      for (const Edge& below : edges_of(tree, edge)) pending.push_back(below);
    }
    points = gauss_points((most_distinct + 1) / 2);
  }

  /// The edges below `above`, last first.
  static std::vector<Edge> edges_of(const Tree& tree, const Edge& above) {
    const Node& node = tree.nodes()[above.child];
    const double given = given_weight(tree, node);
    std::vector<Edge> below;
    for (std::uint32_t branch = node.children.size; branch-- > 0;) {
      const NodeId child = node.children.begin + branch;
      below.push_back({child, branch, node.feature, above.depth + 1, 0,
                       tree.nodes()[child].weight / node.weight,
                       given_weight(tree, tree.nodes()[child]) / given});
    }
    return below;
  }

  /// Calls `visit(output, value)` for the outputs of a leaf, apart from probabilities of 0.
  template <class Visit>
  void for_each_output(const Tree& tree, NodeId leaf, const Visit& visit) const {
    if (tree.task() == Task::regression) return visit(0U, tree.nodes()[leaf].value);
    tree.for_each_probability(leaf, [&](std::uint32_t index, double probability) {
      if (index < first_output || index >= first_output + outputs) return;
      visit(index - first_output, probability);
    });
  }

  std::uint32_t first_output;
  std::size_t outputs;
  std::vector<Edge> edges;
  std::vector<GaussPoint> points;
};

}  // namespace coppice::detail
