// What a branch, or a run of branches, asks of one feature.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <optional>
#include <vector>

#include "coppice/tree/node.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {

/// The values of one feature that lead to a node.
struct Condition {
  std::uint32_t feature = 0;
  std::optional<double> above{};    ///< a number or date must be greater than this
  std::optional<double> at_most{};  ///< and no greater than this
  /// For a categorical feature: those that pass, ascending. One that training did not bring to the
  /// test is not listed, and counts as missing.
  std::vector<std::uint32_t> categories{};
  /// Whether a missing value passes whole. False where the tree shares it among the branches,
  /// or asks surrogates.
  bool or_missing = false;

  /// Keeps only the values that also pass `other`, a condition on the same feature.
  void narrow(const Condition& other) {
    if (other.above) above = std::max(above.value_or(*other.above), *other.above);
    if (other.at_most) at_most = std::min(at_most.value_or(*other.at_most), *other.at_most);
    std::vector<std::uint32_t> both;
    std::set_intersection(categories.begin(), categories.end(), other.categories.begin(),
                          other.categories.end(), std::back_inserter(both));
    categories.swap(both);
    or_missing = or_missing && other.or_missing;
  }

  bool operator==(const Condition&) const = default;
};

namespace detail {

/// The categories that take one branch of a categorical test, ascending.
inline std::vector<std::uint32_t> categories_of(const Tree& tree, const Node& test,
                                                std::uint32_t branch) {
  const auto routes = tree.routes(test);
  std::vector<std::uint32_t> categories;
  if (test.test == Test::subsets) {
    for (const Route& route : routes) {
      if (route.branch == branch) categories.push_back(route.category);
    }
    return categories;
  }
  if (test.unlisted == 0) return {branch};
  if (branch < routes.size()) return {routes[branch].category};
  auto listed = routes.begin();
  for (std::uint32_t category = 0; category < test.branch_count(); ++category) {
    if (listed != routes.end() && listed->category == category) {
      ++listed;
    } else {
      categories.push_back(category);
    }
  }
  return categories;
}

}  // namespace detail

/// The condition on the branch from its parent to node `id`, which is not the root.
inline Condition branch_condition(const Tree& tree, NodeId id) {
  const Node& parent = tree.nodes()[tree.parent(id)];
  const std::uint32_t branch = id - parent.children.begin;
  Condition condition{.feature = parent.feature,
                      .or_missing = parent.missing_branch == branch && parent.surrogates.size == 0};
  if (parent.test == Test::threshold) {
    (branch == 0 ? condition.at_most : condition.above) = parent.threshold;
  }
  if (parent.test != Test::threshold) {
    condition.categories = detail::categories_of(tree, parent, branch);
  }
  return condition;
}

}  // namespace coppice
