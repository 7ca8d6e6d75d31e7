// The part of computing SHAP values that is the same for every row.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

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
    double share = 1;          ///< of the parent's weight
  };

  explicit ShapPlan(const Tree& tree) : outputs(std::max<std::size_t>(1, tree.labels().size())) {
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
    std::vector<Edge> below;
    for (std::uint32_t branch = node.children.size; branch-- > 0;) {
      const NodeId child = node.children.begin + branch;
      below.push_back({child, branch, node.feature, above.depth + 1, 0,
                       tree.nodes()[child].weight / node.weight});
    }
    return below;
  }

  std::size_t outputs;
  std::vector<Edge> edges;
  std::vector<GaussPoint> points;
};

}  // namespace coppice::detail
