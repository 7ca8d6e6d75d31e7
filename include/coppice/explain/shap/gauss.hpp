// Integrating a polynomial exactly from its values at a few points.
#pragma once

#include <cmath>
#include <cstddef>
#include <numbers>
#include <utility>
#include <vector>

namespace coppice::detail {

struct GaussPoint {
  double t;
  double weight;
};

/// Gauss-Legendre points on [0, 1], exact for polynomials of degree below 2 * `count`.
inline std::vector<GaussPoint> gauss_points(std::size_t count) {
  const auto n = static_cast<double>(count);
  std::vector<GaussPoint> points(count);
  for (std::size_t i = 0; i < count; ++i) {
    double x = std::cos(std::numbers::pi * (static_cast<double>(i) + 0.75) / (n + 0.5));
    double slope = 1;
    for (int newton_step = 0; newton_step < 6; ++newton_step) {
      double before = 1;
      double value = x;
      for (std::size_t degree = 1; degree < count; ++degree) {
        const auto k = static_cast<double>(degree);
        before = std::exchange(value, ((2 * k + 1) * x * value - k * before) / (k + 1));
      }
      slope = n * (before - x * value) / (1 - x * x);
      x -= value / slope;
    }
    points[i] = {(1 + x) / 2, 1 / ((1 - x * x) * slope * slope)};
  }
  return points;
}

}  // namespace coppice::detail
