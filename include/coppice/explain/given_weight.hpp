// The weights of a node's rows as they were given. A tree stores them multiplied by its class
// weights and costs, which is how it grew but is no description of the data.
#pragma once

#include "coppice/tree/node.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice::detail {

/// Of one class at a node. A class whose factor is 0 took no part, so no node lists it.
inline double given_weight(const Tree& tree, const ClassWeight& item) {
  const auto& factors = tree.parts().class_factors;
  return factors.empty() || factors[item.index] == 0 ? item.weight
                                                     : item.weight / factors[item.index];
}

/// Of all the rows at `node`.
inline double given_weight(const Tree& tree, const Node& node) {
  if (tree.parts().class_factors.empty()) return node.weight;
  double sum = 0;
  for (const ClassWeight& item : tree.class_weights(node)) sum += given_weight(tree, item);
  return sum;
}

/// Of the class that `node` predicts.
inline double majority_weight(const Tree& tree, const Node& node) {
  for (const ClassWeight& item : tree.class_weights(node)) {
    if (item.index == node.majority) return given_weight(tree, item);
  }
  return 0;
}

}  // namespace coppice::detail
