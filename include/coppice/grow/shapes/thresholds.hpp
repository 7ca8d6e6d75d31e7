// Where a threshold goes, once the scan has found the two values that it must separate.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <numeric>
#include <span>

namespace coppice {

/// Two neighbouring values of a feature at a node.
struct Gap {
  double low;
  double high;
  /// All the feature's distinct training values, ascending, if the rule `needs_values`.
  std::span<const double> values;
};

/// `threshold` returns a value that is at least `low` and below `high`. If the rule `is_penalised`,
/// a threshold that was the best of n loses log2(n) / cases of its gain, and is dropped if none is
/// left.
template <class R>
concept ThresholdRule = requires(const R& rule, const Gap& gap) {
  { rule.threshold(gap) } -> std::convertible_to<double>;
  { rule.needs_values() } -> std::same_as<bool>;
  { rule.is_penalised() } -> std::same_as<bool>;
};

/// Halfway between the two values, to 15 digits, so that 0.1 and 0.2 give exactly 0.15. Where that
/// is not below the higher one, or not finite, it is the lower one.
struct Midpoint {
  [[nodiscard]] static constexpr bool needs_values() { return false; }
  [[nodiscard]] static constexpr bool is_penalised() { return false; }

  [[nodiscard]] static double threshold(const Gap& gap) {
    const double middle = std::midpoint(gap.low, gap.high);
    if (!(middle < gap.high)) return gap.low;
    const double tidy = rounded(middle);
    return gap.low < tidy && tidy < gap.high ? tidy : middle;
  }

 private:
  /// A whole number below 2^53 over an exact power of ten is the double nearest to that decimal.
  static double rounded(double value) {
    if (std::abs(value) <= 1e-8 || std::abs(value) >= 1e14) return value;
    double power = 1;
    while (std::abs(value) * power < 1e10) power *= 1e4;
    while (std::abs(value) * power < 1e14) power *= 10;
    return std::round(value * power) / power;
  }
};

/// C4.5's rule: the largest training value that does not pass the midpoint. Choosing among many
/// thresholds costs the bits that it takes to name one (Quinlan, 1996).
struct TrainingValue {
  [[nodiscard]] static constexpr bool needs_values() { return true; }
  [[nodiscard]] static constexpr bool is_penalised() { return true; }

  [[nodiscard]] static double threshold(const Gap& gap) {
    const double slack = 4e-16 * std::max(std::abs(gap.low), std::abs(gap.high));
    const double limit = std::midpoint(gap.low, gap.high) + slack;
    const auto goes_low = [&](double value) {
      return value <= gap.low || (value <= limit && value < gap.high);
    };
    return std::partition_point(gap.values.begin(), gap.values.end(), goes_low)[-1];
  }
};

static_assert(ThresholdRule<Midpoint> && ThresholdRule<TrainingValue>);

}  // namespace coppice
