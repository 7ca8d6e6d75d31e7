// Which features a tree relies on, by name.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstddef>
#include <numeric>
#include <string>
#include <vector>

#include "coppice/tree/tree.hpp"

namespace coppice {

struct Importance {
  std::string feature{};
  double share = 0;  ///< of the impurity that the tree's tests remove
};

/// `Tree::importances` with names, largest first. Equal shares keep the order of the features.
inline std::vector<Importance> ranked_importances(const Tree& tree) {
  const Eigen::VectorXd shares = tree.importances();
  std::vector<Eigen::Index> order(tree.schema().features.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](Eigen::Index a, Eigen::Index b) {
    return shares[a] != shares[b] ? shares[a] > shares[b] : a < b;
  });
  std::vector<Importance> ranked;
  ranked.reserve(order.size());
  for (const Eigen::Index j : order) {
    ranked.push_back({tree.schema().features[static_cast<std::size_t>(j)].name, shares[j]});
  }
  return ranked;
}

}  // namespace coppice
