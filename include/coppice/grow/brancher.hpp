// Carries out a split: writes the test into the tree, divides the rows, and summarises the
// children.
#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "coppice/grow/divider.hpp"
#include "coppice/grow/plan.hpp"
#include "coppice/grow/shapes/missing.hpp"
#include "coppice/grow/summary.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice::detail {

template <class Rules>
class Brancher {
 public:
  Brancher(const Rules& rules, const Ground& ground, Threads threads)
      : rules_(rules),
        ground_(ground),
        summarise_(rules.criterion, ground.targets, ground.tree.labels.size(), rules.tie_margin),
        divider_(ground.columns, threads) {}

  OpenNode root(NodeTable& table, NodeRows rows) {
    OpenNode node = open(table, table.add_nodes(1).begin, std::move(rows),
                         {.class_count = ground_.tree.labels.size()});
    node.facts.total_weight = node.facts.weight;
    return node;
  }

  /// Returns the children that have rows. Their sorted columns wait for `divide_columns`, since
  /// leaves need none.
  std::vector<OpenNode> branch(NodeTable& table, const OpenNode& node, const Choice& choice) {
    const Slice ids = table.add_children(node.id, choice.split.branches);
    Node& test = table.nodes[node.id];
    test.test = choice.split.test;
    test.feature = choice.split.feature;
    test.threshold = choice.threshold;
    test.score = choice.score;
    test.routes = table.add(choice.split.routes);
    test.missing_branch = choice.split.missing_branch;

    Placement placement{ground_.columns, ground_.survey,
                        node.rows,       divider_.find_branches(node.rows, choice.split),
                        table,           node.id};
    if constexpr (requires { rules_.missing.place(placement); }) rules_.missing.place(placement);
    const auto parts = divider_.divide_cases(node.rows, ids.size, !test.missing_branch);

    NodeSummary facts = node.facts;
    ++facts.depth;
    std::vector<OpenNode> children;
    children.reserve(parts.size());
    for (const Part& part : parts) {
      children.push_back(open(table, ids.begin + part.branch, part.rows, facts));
      children.back().path = child_path(node.path, part.branch);
    }
    if (!test.missing_branch && !rules_.missing.shares_missing()) {
      test.missing_branch = table.heaviest_child(test) - ids.begin;
    }
    return children;
  }

  /// Follows `branch` of the same node.
  void divide_columns(const OpenNode& node) { divider_.divide_columns(node.rows); }

 private:
  OpenNode open(NodeTable& table, NodeId id, NodeRows rows, NodeSummary facts) {
    const Summary summary = summarise_(table, id, rows);
    Node& node = table.nodes[id];
    node.reason = LeafReason::pure;
    facts.rows = node.rows;
    facts.weight = node.weight;
    facts.impurity = node.impurity;
    return {id, facts, summary, std::move(rows)};
  }

  const Rules& rules_;
  const Ground& ground_;
  Summariser<decltype(Rules::criterion)> summarise_;
  Divider divider_;
};

}  // namespace coppice::detail
