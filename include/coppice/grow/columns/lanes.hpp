// Operations on several features side by side.
#pragma once

#include <Eigen/Core>
#include <cstddef>

#include "coppice/criteria/criterion.hpp"

namespace coppice::detail {

inline constexpr std::size_t lane_count = Lanes::SizeAtCompileTime;

template <class Scalar>
using LanesOf = Eigen::Array<Scalar, lane_count, 1>;

// GCC 12 warns about its own AVX-512 intrinsics for these two (GCC bug 105593).
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

template <class Scalar>
LanesOf<Scalar> lower(const LanesOf<Scalar>& a, const LanesOf<Scalar>& b) {
  return a.min(b);
}

template <class Scalar>
LanesOf<Scalar> higher(const LanesOf<Scalar>& a, const LanesOf<Scalar>& b) {
  return a.max(b);
}

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC diagnostic pop
#endif

}  // namespace coppice::detail
