// What cost-complexity pruning weighs against the number of leaves.
#pragma once

#include <cstdint>

namespace coppice {

/// The cost of a leaf, as a share of the total training weight.
enum class Cost : std::uint8_t {
  impurity,           ///< its weight times its impurity, as in scikit-learn
  misclassification,  ///< its misclassified weight, as in rpart; the impurity, in regression
};

}  // namespace coppice
