// Conditions in words. Every output takes them from here.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/explain/condition.hpp"
#include "coppice/explain/given_weight.hpp"
#include "coppice/explain/value_text.hpp"
#include "coppice/tree/node.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice::detail {

/// A condition, with what becomes of the missing values that do not pass it whole.
struct Clause {
  Condition condition{};
  double missing_share = 0;   ///< how much of a row that lacks the feature can pass
  bool by_surrogate = false;  ///< whether other features decide if it does

  void narrow(const Clause& other) {
    condition.narrow(other.condition);
    missing_share *= other.missing_share;
    by_surrogate = by_surrogate || other.by_surrogate;
  }
};

/// The clause on the branch from its parent to node `id`, which is not the root.
inline Clause branch_clause(const Tree& tree, NodeId id) {
  const Node& parent = tree.nodes()[tree.parent(id)];
  Clause clause{branch_condition(tree, id)};
  clause.by_surrogate = !tree.surrogates(parent).empty();
  if (clause.by_surrogate || clause.condition.or_missing) {
    clause.missing_share = 1;
  } else if (!parent.missing_branch) {
    clause.missing_share = tree.nodes()[id].weight / parent.weight;
  }
  return clause;
}

/// How a long set of categories is written.
enum class Sets : std::uint8_t { whole, shortened };

/// Quoted if it could be taken for the words around it, or holds one of the `marks`.
inline std::string category_text(const std::string& category, const char* marks) {
  const std::string name = printable(category);
  const auto has = [&](const char* words) { return name.find(words) != std::string::npos; };
  const bool plain = !name.empty() && name.front() != '"' &&
                     name.find_first_of(marks) == std::string::npos && !has(" missing") &&
                     !has(" AND ") && !has(" THEN ");
  return plain ? name : double_quoted(name);
}

/// "red, green", or "a, b, c, d, e, ... 95 more".
template <class NameAt>
std::string name_list(std::size_t count, Sets sets, const NameAt& name_at) {
  constexpr std::size_t longest = 12;
  constexpr std::size_t sample = 5;
  const std::size_t named = sets == Sets::shortened && count > longest ? sample : count;
  std::string list;
  for (std::size_t i = 0; i < named; ++i) {
    list += (i > 0 ? ", " : "") + category_text(name_at(i), ",{}");
  }
  return named == count ? list : message({list, ", ... ", count - named, " more"});
}

/// The known values that pass, as words to follow the feature's name; empty if none does.
inline std::string known_values_text(const Column& column, const Condition& condition, Sets sets) {
  const auto& categories = condition.categories;
  if (column.is_categorical()) {
    const auto name_at = [&](std::size_t i) { return column.categories[categories[i]]; };
    if (categories.size() == 1) return "= " + category_text(name_at(0), "");
    return categories.empty() ? "" : "in {" + name_list(categories.size(), sets, name_at) + '}';
  }
  const double at_most = condition.at_most.value_or(infinity);
  if (condition.above && *condition.above >= at_most) return "";
  std::string text = condition.above ? "> " + ordered_text(column, *condition.above) : "";
  if (at_most == infinity) return text.empty() ? "is known" : text;
  if (!text.empty()) text += " and ";
  return text + "<= " + ordered_text(column, at_most);
}

/// Words the clauses of one tree. They leave out missing values only where that is no news: no
/// training row lacked the feature, and each of its tests shares one or sends it down the branch
/// that shows the most weight.
class ClauseWriter {
 public:
  explicit ClauseWriter(const Tree& tree)
      : schema_(&tree.schema()), had_missing_(tree.schema().features.size()) {
    for (const std::uint32_t feature : tree.parts().had_missing) had_missing_[feature] = true;
    is_news_ = had_missing_;
    for (const Node& node : tree.nodes()) {
      if (!node.missing_branch || *node.missing_branch == heaviest_branch(tree, node)) continue;
      is_news_[node.feature] = true;
    }
  }

  /// "or missing", "or 60% of missing", "or missing by surrogate", or nothing.
  [[nodiscard]] std::string missing_text(const Clause& clause) const {
    const Condition& condition = clause.condition;
    if (condition.or_missing) return is_news_[condition.feature] ? "or missing" : "";
    if (!had_missing_[condition.feature] || clause.missing_share == 0) return "";
    return clause.by_surrogate ? "or missing by surrogate"
                               : "or " + percent_text(clause.missing_share) + " of missing";
  }

  /// The words that follow the feature's name: "<= 2.45", "in {red, green} or missing".
  [[nodiscard]] std::string values_text(const Clause& clause, Sets sets) const {
    std::string text = known_values_text(column_of(clause), clause.condition, sets);
    if (text.empty() && clause.condition.or_missing) return "is missing";
    if (text.empty()) text = "in {}";
    const std::string gaps = missing_text(clause);
    return gaps.empty() ? text : text + ' ' + gaps;
  }

  /// "width <= 2.45", or "1 < width <= 2.45" for a range.
  [[nodiscard]] std::string text(Clause clause, Sets sets) const {
    const Column& column = column_of(clause);
    Condition& condition = clause.condition;
    const double at_most = condition.at_most.value_or(infinity);
    std::string low;
    if (condition.above && *condition.above < at_most && at_most != infinity) {
      low = ordered_text(column, *condition.above) + " < ";
      condition.above.reset();
    }
    return low + printable(column.name) + ' ' + values_text(clause, sets);
  }

 private:
  /// The last wins a tie.
  static std::uint32_t heaviest_branch(const Tree& tree, const Node& node) {
    std::uint32_t best = 0;
    double most = 0;
    for (std::uint32_t branch = 0; branch < node.children.size; ++branch) {
      const double weight = given_weight(tree, tree.children(node)[branch]);
      if (weight < most * (1 - rounding)) continue;
      best = branch;
      most = weight;
    }
    return best;
  }

  [[nodiscard]] const Column& column_of(const Clause& clause) const {
    return schema_->features[clause.condition.feature];
  }

  const Schema* schema_;
  std::vector<bool> had_missing_;  ///< by feature
  std::vector<bool> is_news_;
};

}  // namespace coppice::detail
