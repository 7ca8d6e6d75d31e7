// Surrogate splits, CART's own treatment of missing values (Breiman and others, 1984, section 5.3).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/grow/shapes/missing.hpp"
#include "coppice/grow/shapes/surrogate_search.hpp"
#include "coppice/tree/route.hpp"

namespace coppice {
/// A test is scored on the known values. Each two-way test then keeps up to `count` tests on other
/// features that mimic it, best first. A row with a missing value follows the first of them that it
/// can answer, or else the heavier side. As in rpart, that is judged by the known values while
/// growing, and by all the training rows when predicting.
struct Surrogates {
  int count = 5;

  void check() const { detail::check_option(count >= 0, "Surrogates", count, "at least 0"); }
  [[nodiscard]] static constexpr bool scores_known_only() { return true; }
  [[nodiscard]] static constexpr bool shares_missing() { return false; }

  void place(detail::Placement& node) const {
    Node& test = node.table.nodes[node.id];
    if (test.children.size == 2 && count > 0) test.surrogates = find(node);
    test.missing_branch = heaviest_branch(node, test.children.size);
    for (std::size_t id = 0; id < node.branches.size(); ++id) {
      if (node.branches[id] != detail::no_branch) continue;
      const std::size_t row = node.rows.cases()[id].row;
      const auto value_of = [&](std::uint32_t feature) {
        return node.columns.features()(row, feature);
      };
      node.branches[id] = detail::branch_of(node.table, test, value_of).value_or(0);
    }
    test.missing_branch = heaviest_branch(node, test.children.size);
  }

 private:
  [[nodiscard]] Slice find(const detail::Placement& node) const {
    detail::SurrogateSearch search(node);
    std::vector<detail::SurrogateSearch::Found> best;
    for (const std::uint32_t feature : node.stand_ins) {
      if (feature == node.table.nodes[node.id].feature) continue;
      auto found = search.best_for(feature);
      if (!found) continue;
      const auto is_worse = [&](const auto& other) {
        return other.surrogate.agreement < found->surrogate.agreement - detail::rounding;
      };
      best.insert(std::find_if(best.begin(), best.end(), is_worse), std::move(*found));
      if (std::ssize(best) > count) best.pop_back();
    }
    std::vector<Surrogate> surrogates;
    for (auto& [surrogate, routes] : best) {
      surrogate.routes = node.table.add(routes);
      surrogates.push_back(surrogate);
    }
    return node.table.add(surrogates);
  }

  static std::uint32_t heaviest_branch(const detail::Placement& node, std::size_t branches) {
    std::vector<ClassWeight> weights(branches);
    for (std::size_t id = 0; id < node.branches.size(); ++id) {
      const std::uint32_t branch = node.branches[id];
      if (branch != detail::no_branch) {
        weights[branch] = {branch, weights[branch].weight + node.rows.cases()[id].weight};
      }
    }
    return detail::majority_of(weights);
  }
};
static_assert(MissingRule<Surrogates>);

}  // namespace coppice
