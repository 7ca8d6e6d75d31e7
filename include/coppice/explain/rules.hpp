// A tree as if-then rules, one per leaf.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "coppice/data/schema.hpp"
#include "coppice/explain/condition.hpp"
#include "coppice/explain/outline.hpp"
#include "coppice/explain/value_text.hpp"
#include "coppice/explain/wording.hpp"
#include "coppice/tree/node.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {

struct Rule {
  NodeId leaf = 0;  ///< holds the prediction
  /// One for each feature tested on the way to the leaf, in the order of their first tests.
  std::vector<Condition> conditions{};
  double support = 0;  ///< the leaf's share of the training weight
  /// The share of the leaf's weight that it predicts rightly. None in regression or if it is empty.
  std::optional<double> accuracy{};
};

namespace detail {

/// The merged conditions on the path to a node, kept up to date along a walk of the outline.
class PathConditions {
 public:
  [[nodiscard]] const std::vector<Condition>& merged() const { return merged_; }

  /// Backs up to the parent of a node at `depth`, then takes its `branch`.
  void enter(std::size_t depth, Condition branch) {
    while (steps_.size() >= depth) leave();
    const auto same = std::find_if(merged_.begin(), merged_.end(), [&](const Condition& earlier) {
      return earlier.feature == branch.feature;
    });
    const auto place = static_cast<std::size_t>(same - merged_.begin());
    if (same == merged_.end()) {
      merged_.push_back(std::move(branch));
      steps_.push_back({place, std::nullopt});
    } else {
      branch.narrow(*same);
      steps_.push_back({place, std::exchange(*same, std::move(branch))});
    }
  }

 private:
  struct Step {
    std::size_t place;
    std::optional<Condition> replaced;
  };

  void leave() {
    Step& step = steps_.back();
    if (step.replaced) {
      merged_[step.place] = std::move(*step.replaced);
    } else {
      merged_.pop_back();
    }
    steps_.pop_back();
  }

  std::vector<Condition> merged_;
  std::vector<Step> steps_;
};

/// Calls `visit(rule)` for each leaf in reading order.
template <class Visit>
void for_each_rule(const Tree& tree, const Visit& visit) {
  PathConditions path;
  for (const OutlineEntry& entry : outline(tree)) {
    if (entry.id > 0) path.enter(entry.depth, branch_condition(tree, entry.id));
    const Node& node = tree.nodes()[entry.id];
    if (!node.is_leaf()) continue;
    Rule rule{entry.id, path.merged(), node.weight / tree.root().weight};
    if (tree.task() == Task::classification && node.weight > 0) {
      rule.accuracy = majority_weight(tree, node) / node.weight;
    }
    visit(std::move(rule));
  }
}

inline std::string premise_text(const Schema& schema, const Rule& rule, const QuietMissing& quiet) {
  std::string text;
  for (const Condition& condition : rule.conditions) {
    const Condition shown = quiet(condition);
    const std::string words = condition_text(schema, shown);
    text += text.empty() ? "IF " : " AND ";
    text += shown.or_missing && rule.conditions.size() > 1 ? '(' + words + ')' : words;
  }
  return text.empty() ? "ALWAYS " : text + " THEN ";
}

}  // namespace detail

/// A rule for each leaf, in the order of `to_text`.
inline std::vector<Rule> rules(const Tree& tree) {
  std::vector<Rule> all;
  detail::for_each_rule(tree, [&](Rule rule) { all.push_back(std::move(rule)); });
  return all;
}

/// The rules in words, a line each:
/// "IF length > 2.45 AND width <= 1.75 THEN kind = b  [54 rows, support 36%, accuracy 90.7%]".
inline std::string to_rules(const Tree& tree) {
  const detail::QuietMissing quiet(tree);
  const std::string target = detail::printable(tree.schema().target.name) + " = ";
  std::string text;
  detail::for_each_rule(tree, [&](const Rule& rule) {
    const Node& leaf = tree.nodes()[rule.leaf];
    text += detail::premise_text(tree.schema(), rule, quiet);
    text += target + detail::prediction_text(tree, leaf) + "  [" + detail::size_text(leaf);
    text += ", support " + detail::percent_text(rule.support);
    if (rule.accuracy) text += ", accuracy " + detail::percent_text(*rule.accuracy);
    if (tree.task() == Task::regression && leaf.weight > 0) {
      text += ", impurity " + detail::rounded_text(leaf.impurity, 4);
    }
    text += "]\n";
  });
  return text;
}

}  // namespace coppice
