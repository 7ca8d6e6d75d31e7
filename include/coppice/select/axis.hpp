// The values of one policy that a search tries.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/policies.hpp"
#include "coppice/prune/cost_complexity.hpp"
#include "coppice/prune/error_based.hpp"
#include "coppice/prune/prune.hpp"

namespace coppice {

/// `over` makes one.
template <Policy P>
struct Axis {
  std::string name{};
  std::vector<double> values{};
  std::vector<P> policies{};  ///< one for each value
};

namespace detail {

inline int whole_number(const std::string& name, double value) {
  const bool whole = value == std::floor(value) && std::abs(value) < 0x1p31;
  check_option(whole, name.c_str(), value, "a whole number");
  return static_cast<int>(value);
}

template <class P>
std::string parameter_name() {
  if constexpr (requires { std::string(P::name); }) {
    return P::name;
  } else {
    return std::same_as<P, CostComplexity> ? "alpha"
           : std::same_as<P, ErrorBased>   ? "confidence"
                                           : "value";
  }
}

/// `value` to two significant digits, which reads well in a table and in code.
inline double two_digits(double value) {
  if (!std::isnormal(value)) return value;
  // A negative power of ten is never exact, so small values divide by the positive one.
  const double exponent = std::floor(std::log10(value)) - 1;
  const long double scale = std::pow(10.0L, std::abs(exponent));
  return static_cast<double>(exponent < 0 ? std::round(value * scale) / scale
                                          : std::round(value / scale) * scale);
}

}  // namespace detail

/// The policy `make(value)` for each value. Throws `OptionError` for no values or a senseless one.
template <std::invocable<double> Make>
auto over(const std::string& name, const std::vector<double>& values, const Make& make) {
  using P = std::invoke_result_t<const Make&, double>;
  if (values.empty()) detail::fail<OptionError>({name, ": there are no values to try"});
  Axis<P> axis{name, values};
  for (const double value : values) {
    axis.policies.push_back(make(value));
    detail::check_policy(axis.policies.back());
  }
  return axis;
}

/// The policy `P{value}` for each value, as in `over<MaxDepth>({2, 4, 8})`.
template <Policy P>
Axis<P> over(const std::vector<double>& values) {
  const std::string name = detail::parameter_name<P>();
  return over(name, values, [&](double value) {
    if constexpr (requires { P{value}; }) {
      return P{value};
    } else {
      return P{detail::whole_number(name, value)};
    }
  });
}

/// The whole numbers from `first` to `last`, both included.
inline std::vector<double> from_to(int first, int last) {
  std::vector<double> values;
  for (long long value = first; value <= last; ++value) {
    values.push_back(static_cast<double>(value));
  }
  return values;
}

/// Alphas that span the subtrees of `tree`, ascending from 0: at most 20, spread over its
/// cost-complexity path, each between two steps.
inline std::vector<double> alphas_for(const Tree& tree, Cost cost = Cost::impurity) {
  constexpr std::size_t most = 20;
  const std::vector<PathStep> path = cost_complexity_path(tree, cost);
  std::vector<double> alphas{0};
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double next = i + 1 < path.size() ? path[i + 1].alpha : 2 * path[i].alpha;
    const double alpha = detail::two_digits(std::sqrt(path[i].alpha) * std::sqrt(next));
    const double place = std::log(path[i].alpha / path[1].alpha);
    const double span = std::log(path.back().alpha / path[1].alpha);
    const bool is_due = place * (most - 2) >= span * static_cast<double>(alphas.size() - 1);
    if (alpha > alphas.back() && (is_due || path.size() <= most)) alphas.push_back(alpha);
  }
  return alphas;
}

}  // namespace coppice
