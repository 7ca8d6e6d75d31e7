// Gives leaves of their own to categories that a test has not listed, when rows of them arrive.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "coppice/tree/node_table.hpp"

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

}  // namespace coppice::detail
