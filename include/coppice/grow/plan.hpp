// What all the nodes of one fit share: its policies, its data and its progress.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>

#include "coppice/data/sample.hpp"
#include "coppice/grow/columns/columns.hpp"
#include "coppice/grow/columns/survey.hpp"
#include "coppice/grow/feature_draw.hpp"
#include "coppice/grow/open_node.hpp"
#include "coppice/grow/watch.hpp"
#include "coppice/stops/stop.hpp"
#include "coppice/tree/held_out.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice::detail {

/// The policies that the search follows. `Filter` holds the stops that judge candidates.
template <class C, class Shape, class Thresholds, class Missing, class Filter>
struct SearchRules {
  C criterion;
  Shape shape;
  Thresholds thresholds;
  Missing missing;
  Filter filter;
  double tie_margin = 0;
  std::optional<MaxFeatures> max_features{};
};

/// The data that all nodes of one fit read.
struct Ground {
  const Columns& columns;
  const Survey& survey;
  const double* targets;
  const double* terms;  ///< see `Formula::tabulate`
  std::size_t rows;
  const TreeParts& tree;  ///< with no nodes yet
  double weight;
  std::span<const double> row_weights;  ///< by row, if rows can be shared; else empty

  [[nodiscard]] double case_weight() const { return detail::case_weight(rows, weight); }
};

/// Everything that the builders of one fit share.
template <class Rules, class Stops>
struct Plan {
  const Rules& rules;
  const Stops& stops;
  const Ground& ground;
  const HeldOut* held_out;  ///< null unless a stop asks about held-out rows
  Progress& progress;

  /// Hands the held-out rows of a node that has just got its test on to its children, and asks the
  /// stops about them.
  [[nodiscard]] std::optional<StopId> try_on_held_out(const NodeTable& table, const OpenNode& node,
                                                      std::span<OpenNode> children) const {
    if (!Stops::template may_answer<HeldOutTrial> || held_out == nullptr) return std::nullopt;
    const Node& test = table.nodes[node.id];
    const NodeId first = test.children.begin;
    auto parts = held_out->divide(table, test, node.held_out);
    HeldOutTrial trial{node.facts, held_out->loss(table, test, node.held_out), 0};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      trial.loss_with_split += held_out->loss(table, table.nodes[first + i], parts[i]);
    }
    for (OpenNode& child : children) child.held_out = std::move(parts[child.id - first]);
    return stops(trial);
  }

  /// Reports that `node` is done, apart from these children.
  void report(const OpenNode& node, std::span<const OpenNode> children) const {
    if (!progress.is_watched()) return;
    double work = work_in(node.facts);
    for (const OpenNode& child : children) work -= work_in(child.facts);
    progress.advance(work, node.facts.rows);
  }

  /// The share of the work that lies in and below a node, were its subtree balanced.
  [[nodiscard]] double work_in(const NodeSummary& node) const {
    return node.weight / node.total_weight * std::log(static_cast<double>(node.rows)) /
           std::log(static_cast<double>(ground.rows));
  }
};

}  // namespace coppice::detail
