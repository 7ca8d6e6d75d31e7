// Sends many rows down a tree at once. Rows advance together a level at a time, without branching
// on their values, so the processor overlaps their memory reads (benchmark `predict`).
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "coppice/data/matrix_view.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/tree/node.hpp"
#include "coppice/tree/parts.hpp"
#include "coppice/tree/route.hpp"

namespace coppice::detail {

class Router {
 public:
  static constexpr std::size_t block_rows = 256;

  explicit Router(const NodeTable& table) : steps_(table.nodes.size()) {
    for (NodeId id = 0; id < steps_.size(); ++id) {
      const Node& node = table.nodes[id];
      steps_[id] = {node.test == Test::threshold ? node.threshold : missing, node.feature,
                    node.children.begin};
    }
  }

  /// Writes what `descend` gives for the rows from `first` on, at most `block_rows` of them.
  template <class Scalar>
  void route(const NodeTable& table, Cells<Scalar> cells, std::size_t first,
             std::span<NodeId> ends) const {
    std::array<std::uint32_t, block_rows> moving;  // NOLINT(*-member-init): filled below
    std::size_t count = table.nodes[0].is_leaf() ? 0 : ends.size();
    for (std::uint32_t i = 0; i < ends.size(); ++i) moving[i] = i;
    std::fill(ends.begin(), ends.end(), 0);
    while (count > 0) {
      std::size_t kept = 0;
      for (const std::uint32_t i : std::span(moving).first(count)) {
        const Step& step = steps_[ends[i]];
        const double value = cells(first + i, step.feature);
        NodeId next = step.first_child + (value > step.threshold ? 1U : 0U);
        if (std::isunordered(value, step.threshold)) [[unlikely]] {
          const auto branch = branch_of(table, table.nodes[ends[i]], value);
          if (!branch) continue;
          next = step.first_child + *branch;
        }
        ends[i] = next;
        moving[kept] = i;
        kept += steps_[next].first_child != 0 ? 1U : 0U;
      }
      count = kept;
    }
  }

 private:
  /// The part of a node that a known number needs. Other tests have a NaN threshold.
  struct Step {
    double threshold;
    std::uint32_t feature;
    NodeId first_child;
  };

  std::vector<Step> steps_;
};

}  // namespace coppice::detail
