// C4.5's pessimistic estimate of a leaf's errors: the upper limit of a binomial confidence
// interval.
#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace coppice::detail {

class ErrorEstimate {
 public:
  /// J48 holds the confidence in a float, and its trees can depend on that rounding.
  ErrorEstimate(double confidence, double case_weight)
      : case_weight_(case_weight),
        confidence_(static_cast<float>(confidence)),
        log_confidence_(std::log(confidence_)),
        z_(normal_quantile(1 - static_cast<float>(confidence))) {}

  /// The errors to expect, in cases, of a leaf that gets `wrong` of its training `weight` wrong.
  double operator()(double weight, double wrong) const {
    const double cases = weight / case_weight_;
    const double errors = wrong / case_weight_;
    if (cases < 1e-6) return 0;
    return confidence_ > 0.5 ? errors : errors + extra(cases, errors);
  }

 private:
  [[nodiscard]] double extra(double n, double errors) const {
    if (errors >= 1) return normal_extra(n, errors);
    // The normal approximation fails here, so interpolate from the exact bound for no errors.
    const double exact = n * (1 - std::exp(log_confidence_ / n));
    return errors == 0 ? exact : exact + errors * (normal_extra(n, 1) - exact);
  }

  /// Wilson's score bound, with a continuity correction.
  [[nodiscard]] double normal_extra(double n, double errors) const {
    if (errors + 0.5 >= n) return std::max(n - errors, 0.0);
    const double corrected = errors + 0.5;
    const double spread = std::sqrt(corrected * (1 - corrected / n) + z_ * z_ / 4);
    return (corrected + z_ * z_ / 2 + z_ * spread) / (1 + z_ * z_ / n) - errors;
  }

  /// By bisection, for `p` from 0.5 to 1.
  static double normal_quantile(double p) {
    double z = 0;
    double step = 8;
    for (int i = 0; i < 56; ++i, step /= 2) {
      if (std::erfc((z + step) / std::numbers::sqrt2) / 2 > 1 - p) z += step;
    }
    return z;
  }

  double case_weight_;
  double confidence_;
  double log_confidence_;
  double z_;
};

}  // namespace coppice::detail
