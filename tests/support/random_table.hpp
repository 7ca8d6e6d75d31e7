// Seeded tables that mix every awkward kind of column, for comparing fast code with its slow twin.
#pragma once

#include <cstdint>
#include <ostream>

#include "coppice/data/dataset.hpp"

struct TableRecipe {
  std::uint64_t seed = 0;
  int rows = 100;
  int features = 5;
  int classes = 2;           ///< 0 for regression, whose targets are never negative
  double target_step = 0;    ///< regression targets are multiples of this, unless it is 0
  bool categories = false;   ///< whether some features are categorical
  double missing_share = 0;  ///< of the cells, in about half of the features
  double weight_step = 0;    ///< weights are 0 to 7 times this; there are none if it is 0

  /// A recipe in which the seed decides all but the limits given.
  static TableRecipe drawn(std::uint64_t seed, int most_rows, int most_features, int most_classes);
};

/// Features are continuous, rounded, few-valued, constant, copies of another or categorical, and
/// the target depends on the first few of them and on noise.
coppice::Dataset random_table(const TableRecipe& recipe);

std::ostream& operator<<(std::ostream& out, const TableRecipe& recipe);
