// Gini impurity, the criterion of CART.
#pragma once

#include "coppice/criteria/criterion.hpp"

namespace coppice {

/// 1 - the sum of the squared class shares.
struct Gini {
  template <class T>
  [[nodiscard]] static T term(const T& weight) {
    return weight * weight;
  }

  /// Multiplies by a reciprocal, so that lanes of equal weight share one division.
  template <class Weight, class T>
  [[nodiscard]] static T cost(const Weight& weight, const T& spread) {
    return spread * (1.0 / weight);
  }
};
static_assert(ClassCriterion<Gini>);

}  // namespace coppice
