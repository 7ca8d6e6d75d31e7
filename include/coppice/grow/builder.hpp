// The one tree builder. It summarises a node, asks the stops, finds the best split, asks the stops
// again, divides the rows and recurses. What makes it ID3, C4.5 or CART is all in its policies.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "coppice/grow/divider.hpp"
#include "coppice/grow/search.hpp"
#include "coppice/grow/summary.hpp"
#include "coppice/grow/watch.hpp"
#include "coppice/stops/stop.hpp"
#include "coppice/tree/held_out.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice::detail {

/// Everything that the builders of one fit share.
template <class Rules, class Stops>
struct Plan {
  const Rules& rules;
  const Stops& stops;
  Ground ground;
  std::size_t class_count;
  const HeldOut* held_out;  ///< null unless a stop asks about held-out rows
  Progress& progress;
};

template <class Rules, class Stops>
class Builder {
 public:
  /// `threads` share the work within each large node.
  Builder(const Plan<Rules, Stops>& plan, Threads threads)
      : plan_(plan),
        summarise_(plan.rules.criterion, plan.ground.targets, plan.class_count,
                   plan.rules.tie_margin),
        search_(plan.rules, plan.ground, threads),
        divider_(plan.ground.columns, threads) {}

  NodeTable table;

  /// Adds the root to the table, and returns it unless it is a leaf.
  std::optional<OpenNode> plant(NodeRows rows) {
    OpenNode root =
        describe(table.add_nodes(1).begin, std::move(rows), {.class_count = plan_.class_count});
    root.facts.total_weight = root.facts.weight;
    if (plan_.held_out != nullptr) root.held_out = plan_.held_out->cases();
    return stays_open(root) ? std::optional(std::move(root)) : std::nullopt;
  }

  /// Grows the subtree of `node`, apart from nodes that `postpone` takes away. Recursing into the
  /// smaller children and looping on the largest keeps the stack shallow on any tree.
  template <class Postpone>
  void grow(OpenNode node, const Postpone& postpone) {
    while (!postpone(node)) {
      std::vector<OpenNode> children = split(node);
      report(node, children);
      if (children.empty()) return;
      const auto largest = std::max_element(children.begin(), children.end(), has_fewer_rows);
      node = std::move(*largest);
      for (OpenNode& child : children) {
        if (&child != &*largest) grow(std::move(child), postpone);
      }
    }
  }

 private:
  /// Makes `node` a test or a leaf, and returns the children that are to be split in turn.
  [[gnu::noinline]] std::vector<OpenNode> split(OpenNode& node) {
    const Choice best = search_.best_split(node, table);
    if (!best.split.found()) return close(node, best.split.refusal);
    const ChosenSplit chosen{node.facts, best.split.feature, best.gain, best.score};
    if (const auto stop = plan_.stops(chosen)) return close(node, stop);

    std::vector<OpenNode> children = branch(node, best);
    if (const auto stop = try_on_held_out(node, children)) return close(node, stop);
    std::erase_if(children, [&](const OpenNode& child) { return !stays_open(child); });
    if (!children.empty()) divider_.divide_columns(node.rows);
    return children;
  }

  /// Gives `node` its test and children, and returns those that have rows.
  std::vector<OpenNode> branch(const OpenNode& node, const Choice& best) {
    const Slice ids = table.add_children(node.id, best.split.branches);
    const auto parts = divider_.divide_cases(node.rows, best.split);
    NodeSummary facts = node.facts;
    ++facts.depth;
    std::vector<OpenNode> children;
    children.reserve(parts.size());
    for (const Part& part : parts)
      children.push_back(describe(ids.begin + part.branch, part.rows, facts));

    Node& test = table.nodes[node.id];
    test.test = best.split.test;
    test.feature = best.split.feature;
    test.threshold = best.threshold;
    test.score = best.score;
    test.routes = table.add(best.split.routes);
    test.missing_branch = best.split.missing_branch;
    if (!test.missing_branch && !plan_.rules.shares_missing) {
      test.missing_branch = table.heaviest_child(test) - ids.begin;
    }
    return children;
  }

  OpenNode describe(NodeId id, NodeRows rows, NodeSummary facts) {
    const Summary summary = summarise_(table, id, rows);
    const Node& node = table.nodes[id];
    facts.rows = node.rows;
    facts.weight = node.weight;
    facts.impurity = node.impurity;
    return {id, facts, summary, std::move(rows)};
  }

  bool stays_open(const OpenNode& node) {
    table.nodes[node.id].reason = LeafReason::pure;
    if (node.summary.pure) return false;
    const auto stop = plan_.stops(node.facts);
    if (stop) close(node, stop);
    return !stop;
  }

  /// Hands the node's held-out rows on to its children, and asks the stops about them.
  std::optional<StopId> try_on_held_out(const OpenNode& node, std::span<OpenNode> children) const {
    if constexpr (Stops::template may_answer<HeldOutTrial>) {
      if (plan_.held_out == nullptr) return std::nullopt;
      const Node& test = table.nodes[node.id];
      auto parts = plan_.held_out->divide(table, test, node.held_out);
      HeldOutTrial trial{node.facts, plan_.held_out->loss(test, node.held_out), 0};
      for (std::size_t i = 0; i < parts.size(); ++i) {
        trial.loss_with_split +=
            plan_.held_out->loss(table.nodes[test.children.begin + i], parts[i]);
      }
      for (OpenNode& child : children)
        child.held_out = std::move(parts[child.id - test.children.begin]);
      return plan_.stops(trial);
    }
    return std::nullopt;
  }

  /// Makes the node a leaf, which has no children to split.
  std::vector<OpenNode> close(const OpenNode& node, std::optional<StopId> stop) {
    table.nodes[node.id].make_leaf(stop ? LeafReason::stop : LeafReason::no_split);
    table.nodes[node.id].stop = stop.value_or(0);
    return {};
  }

  void report(const OpenNode& node, std::span<const OpenNode> children) const {
    if (!plan_.progress.is_watched()) return;
    double work = Progress::work_in(node.facts, plan_.ground.rows);
    for (const OpenNode& child : children)
      work -= Progress::work_in(child.facts, plan_.ground.rows);
    plan_.progress.advance(work, node.facts.rows);
  }

  static bool has_fewer_rows(const OpenNode& a, const OpenNode& b) {
    return a.rows.size() < b.rows.size();
  }

  const Plan<Rules, Stops>& plan_;
  Summariser<typename Rules::CriterionType> summarise_;
  Search<Rules> search_;
  Divider divider_;
};

}  // namespace coppice::detail
