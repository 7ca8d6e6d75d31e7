// A tree without the features that it never reads, so that its rows need no room for them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "coppice/tree/node.hpp"
#include "coppice/tree/parts.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice::detail {

/// The tested features keep their order, and the nodes their ids.
inline Tree tested_only(const Tree& tree) {
  const std::vector<bool>& tested = tree.tested_features();
  TreeParts parts = tree.parts();
  parts.schema.features.clear();
  parts.set_aside.clear();
  parts.constraints.clear();
  std::vector<std::uint32_t> places(tested.size());
  for (std::size_t j = 0; j < tested.size(); ++j) {
    places[j] = static_cast<std::uint32_t>(parts.schema.features.size());
    if (tested[j]) parts.schema.features.push_back(tree.schema().features[j]);
  }
  for (Node& node : parts.table.nodes) {
    if (!node.is_leaf()) node.feature = places[node.feature];
  }
  for (Surrogate& surrogate : parts.table.surrogates) surrogate.feature = places[surrogate.feature];
  std::erase_if(parts.had_missing, [&](std::uint32_t feature) { return !tested[feature]; });
  for (std::uint32_t& feature : parts.had_missing) feature = places[feature];
  return Tree(std::move(parts));
}

}  // namespace coppice::detail
