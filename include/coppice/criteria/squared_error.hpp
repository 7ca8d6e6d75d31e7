// Squared error, the usual criterion for regression.
#pragma once

#include "coppice/criteria/criterion.hpp"

namespace coppice {

/// The weighted variance of the targets.
struct SquaredError {
  static constexpr int degree = 2;
  static constexpr bool shift_invariant = true;

  [[nodiscard]] static double loss(double target, double mean) {
    return (target - mean) * (target - mean);
  }

  /// Leaves out the sum of the squared targets, which no split changes.
  template <class Weight, class T>
  [[nodiscard]] static T cost(const Weight& weight, const T& sum) {
    return sum * sum * (-1.0 / weight);
  }
};
static_assert(MeanCriterion<SquaredError>);

}  // namespace coppice
