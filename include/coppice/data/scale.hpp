// Rescaling by powers of two, which is exact and keeps sums and squares of any finite numbers in
// range.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

namespace coppice::detail {

/// A power of two that brings `magnitude` to between 1 and 2, or close to that at the very ends of
/// the range. Its reciprocal is exact too.
inline double scale_for(double magnitude) {
  constexpr std::int64_t bias = 1023;
  const auto exponent = (std::bit_cast<std::int64_t>(magnitude) >> 52) - bias;
  return std::bit_cast<double>((bias - std::clamp<std::int64_t>(exponent, -1000, 1000)) << 52);
}

/// Undoes the scaling of targets in a loss of the given degree, stopping at the largest double.
inline double unscaled(double loss, double scale, int degree) {
  for (int i = 0; i < degree; ++i) loss /= scale;
  return std::min(loss, std::numeric_limits<double>::max());
}

}  // namespace coppice::detail
