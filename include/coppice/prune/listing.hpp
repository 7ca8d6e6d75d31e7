// Lists the categories that a test has not listed, when a pruner brings it rows of them.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <span>
#include <vector>

#include "coppice/data/sample.hpp"
#include "coppice/tree/node_table.hpp"
#include "coppice/tree/route.hpp"

namespace coppice::detail {

/// `categories` are distinct, and among the `unlisted` ones of test `id`. Its children move to the
/// end of the table.
inline void list_categories(NodeTable& table, NodeId id,
                            std::span<const std::uint32_t> categories) {
  const Node before = table.nodes[id];
  const auto listed = before.routes.of(table.routes);
  std::vector<Route> routes(listed.begin(), listed.end());
  for (const std::uint32_t category : categories) routes.push_back({category, before.routes.size});
  std::sort(routes.begin(), routes.end(), [](Route a, Route b) { return a.category < b.category; });

  const auto unlisted = before.unlisted - static_cast<std::uint32_t>(categories.size());
  const Slice children = table.add_children(id, routes.size() + (unlisted > 0 ? 1 : 0));
  Node& node = table.nodes[id];
  for (std::uint32_t i = 0; i < routes.size(); ++i) {
    table.nodes[children.begin + i] = table.nodes[before.children.begin + routes[i].branch];
    if (before.missing_branch == routes[i].branch) node.missing_branch = i;
    routes[i].branch = i;
  }
  node.unlisted = unlisted;
  node.routes = unlisted > 0 ? table.add(routes) : Slice{};
}

/// A test of subsets sends a category that it does not list where missing values go. This lists
/// those of `cases` there, so that its conditions are true of them.
inline void list_in_subsets(NodeTable& table, Node& node, const MatrixView& features,
                            std::span<const Case> cases) {
  if (!node.missing_branch || node.surrogates.size > 0) return;
  const auto listed = node.routes.of(table.routes);
  std::set<std::uint32_t> categories;
  for (const Case& item : cases) {
    const double value = features(item.row, node.feature);
    if (std::isnan(value) || listed_branch(listed, value)) continue;
    categories.insert(static_cast<std::uint32_t>(value));
  }
  if (categories.empty()) return;
  std::vector<Route> routes(listed.begin(), listed.end());
  for (const std::uint32_t category : categories) {
    routes.push_back({category, *node.missing_branch});
  }
  std::sort(routes.begin(), routes.end(), [](Route a, Route b) { return a.category < b.category; });
  node.routes = table.add(routes);
}

}  // namespace coppice::detail
