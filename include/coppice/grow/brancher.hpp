// Carries out a split: writes the test into the tree, divides the rows, and summarises the
// children.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "coppice/grow/divide/divider.hpp"
#include "coppice/grow/plan.hpp"
#include "coppice/grow/shapes/missing.hpp"
#include "coppice/grow/summary.hpp"
#include "coppice/tree/node_table.hpp"

namespace coppice::detail {

template <class Rules>
class Brancher {
 public:
  Brancher(const Rules& rules, const Ground& ground, Threads threads)
      : rules_(rules),
        ground_(ground),
        threads_(threads),
        summarise_(rules.criterion, ground.targets, ground.tree.labels.size(),
                   rules.tie_margin * ground.case_weight()),
        divider_(ground.columns, threads) {
    // The stops never judge a surrogate, so a feature whose trend they guard cannot be one.
    for (const std::uint32_t feature : ground.survey.features()) {
      if (!rules.filter.wants_trend(feature)) stand_ins_.push_back(feature);
    }
  }

  OpenNode root(NodeTable& table, NodeRows rows) {
    const auto is_whole = [](const Case& item) { return item.weight == std::floor(item.weight); };
    const bool are_counts = rows.is_unit() ||
                            ground_.weight >= 2 * static_cast<double>(ground_.rows) ||
                            std::all_of(rows.cases().begin(), rows.cases().end(), is_whole);
    const NodeSummary facts{.class_count = ground_.tree.labels.size(),
                            .case_weight = ground_.case_weight(),
                            .weights_are_counts = are_counts};
    OpenNode node = open(table, table.add_nodes(1).begin, std::move(rows), facts);
    node.facts.total_weight = node.facts.weight;
    return node;
  }

  /// Returns the children that have rows. Their sorted columns wait for `divide_columns`, since
  /// leaves need none.
  std::vector<OpenNode> branch(NodeTable& table, const OpenNode& node, const Choice& choice) {
    const Slice ids = table.add_children(node.id, choice.split.children());
    Node& test = table.nodes[node.id];
    test.test = choice.split.test;
    test.feature = choice.split.feature;
    test.threshold = choice.threshold;
    test.score = choice.score;
    test.routes = table.add(choice.split.routes);
    test.unlisted = choice.split.unlisted();
    test.missing_branch = choice.split.missing_branch;

    Placement placement{ground_.columns, stand_ins_,
                        node.rows,       divider_.find_branches(node.rows, choice.split),
                        table,           node.id};
    if constexpr (requires { rules_.missing.place(placement); }) rules_.missing.place(placement);
    parts_ = divider_.divide_cases(node.rows, ids.size, !test.missing_branch);

    NodeSummary facts = node.facts;
    ++facts.depth;
    std::vector<OpenNode> children;
    children.reserve(parts_.size());
    for (const Part& part : parts_) {
      children.push_back(open(table, ids.begin + part.branch, part.rows, facts));
      children.back().path = child_path(node.path, part.branch);
    }
    if (!test.missing_branch && !rules_.missing.shares_missing()) {
      test.missing_branch = table.heaviest_child(test) - ids.begin;
    }
    return children;
  }

  /// Follows `branch` of the same node, for the children that are still open.
  void divide_columns(const NodeTable& table, const OpenNode& node, std::span<OpenNode> children) {
    divider_.divide_columns(node.rows);
    if (node.bins && parts_.size() == 2 && !ground_.columns.counted_groups(node.rows).empty()) {
      divide_bins(table, node, children);
    }
  }

 private:
  void divide_bins(const NodeTable& table, const OpenNode& node, std::span<OpenNode> children) {
    const auto classes = [&](NodeId id) {
      return table.nodes[id].class_weights.of(table.class_weights);
    };
    const Part& smaller = parts_[parts_[0].rows.size() < parts_[1].rows.size() ? 0 : 1];
    const NodeId smaller_id = table.nodes[node.id].children.begin + smaller.branch;
    const auto larger = std::find_if(children.begin(), children.end(),
                                     [&](const OpenNode& child) { return child.id != smaller_id; });
    const CountedColumns& counted = ground_.columns.counted();
    if (larger == children.end() || !smaller.rows.is_unit() ||
        !ClassBins::pays(counted, larger->rows, classes(larger->id).size())) {
      return;
    }
    const auto part =
        std::make_shared<ClassBins>(counted, smaller.rows.cases(), classes(smaller_id), threads_);
    node.bins->remove(*part, classes(larger->id));
    for (OpenNode& child : children) child.bins = child.id == smaller_id ? part : node.bins;
  }

  OpenNode open(NodeTable& table, NodeId id, NodeRows rows, NodeSummary facts) {
    const Summary summary = summarise_(table, id, rows);
    Node& node = table.nodes[id];
    node.reason = LeafReason::pure;
    facts.rows = node.rows;
    facts.whole_rows = whole_rows(rows.cases());
    facts.weight = node.weight;
    facts.impurity = node.impurity;
    return {id, facts, summary, std::move(rows)};
  }

  [[nodiscard]] double whole_rows(std::span<const Case> cases) const {
    if (ground_.row_weights.empty()) return static_cast<double>(cases.size());
    double sum = 0;
    for (const Case& item : cases) sum += item.weight / ground_.row_weights[item.row];
    return sum;
  }

  const Rules& rules_;
  const Ground& ground_;
  Threads threads_;
  Summariser<decltype(Rules::criterion)> summarise_;
  Divider divider_;
  std::vector<std::uint32_t> stand_ins_;
  std::span<Part> parts_;  ///< of the last node to branch
};

}  // namespace coppice::detail
