// Which features a tree relies on, by name.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <string>
#include <vector>

#include "coppice/data/schema.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {

struct Importance {
  std::string feature{};
  double share = 0;  ///< of the impurity that the tree's tests remove
};

/// `Tree::importances` with names, largest first. Equal shares keep the order of the features.
inline std::vector<Importance> ranked_importances(const Tree& tree) {
  const Eigen::VectorXd shares = tree.importances();
  std::vector<Importance> ranked;
  ranked.reserve(tree.schema().features.size());
  for (const Column& column : tree.schema().features) {
    ranked.push_back({column.name, shares[std::ssize(ranked)]});
  }
  std::stable_sort(ranked.begin(), ranked.end(),
                   [](const Importance& a, const Importance& b) { return a.share > b.share; });
  return ranked;
}

}  // namespace coppice
