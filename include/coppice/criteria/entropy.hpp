// Entropy, the criterion of ID3. Its fall at a split is the information gain.
#pragma once

#include <cmath>

#include "coppice/criteria/criterion.hpp"

namespace coppice {

/// The entropy of the class shares, in bits.
struct Entropy {
  [[nodiscard]] static double term(double weight) {
    return weight > 0 ? weight * std::log2(weight) : 0;
  }

  template <class Weight, class T>
  [[nodiscard]] static T cost(const Weight& /*weight*/, const T& spread) {
    return spread;
  }
};
static_assert(ClassCriterion<Entropy>);

}  // namespace coppice
