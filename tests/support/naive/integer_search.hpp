// Gini CART for two classes and a million rows, in counts that cannot drift.
#pragma once

#include "coppice/data/dataset.hpp"
#include "support/naive/tree.hpp"

namespace naive {

/// `data` has the labels 0 and 1, no weights, and numeric features with no missing values.
Node grow_with_integer_counts(const coppice::Dataset& data, int max_depth);

}  // namespace naive
