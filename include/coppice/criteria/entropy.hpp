// Entropy, the criterion of ID3. Its fall at a split is the information gain.
#pragma once

#include <cmath>
#include <concepts>
#include <limits>
#include <numbers>

#include "coppice/criteria/criterion.hpp"

namespace coppice {

/// The entropy of the class shares, in bits.
struct Entropy {
  static constexpr bool slow_term = true;

  [[nodiscard]] static double term(double weight) {
    return weight > 0 ? weight * std::log2(weight) : 0;
  }

  /// Adding the least normal number turns 0 log 0 into 0, and changes no other weight of a node.
  template <std::same_as<Lanes> T>
  [[nodiscard]] static T term(const T& weight) {
    return weight * detail::logarithm<T>(weight + std::numeric_limits<double>::min()) *
           std::numbers::log2e;
  }

  template <class Weight, class T>
  [[nodiscard]] static T cost(const Weight& /*weight*/, const T& spread) {
    return spread;
  }
};
static_assert(ClassCriterion<Entropy>);

}  // namespace coppice
