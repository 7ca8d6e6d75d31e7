// The vocabulary and the limits of model files, shared by their writer and their reader.
#pragma once

#include <array>
#include <cstddef>
#include <string_view>

namespace coppice {

/// Past these a model is refused, on saving as on loading.
struct ModelLimits {
  static constexpr std::size_t nodes = 50'000'000;
  static constexpr std::size_t features = 1'000'000;
  static constexpr std::size_t classes = 1'000'000;
  static constexpr int nesting = 16;  ///< of JSON arrays and objects
};

namespace detail::model {

inline constexpr std::string_view format_name = "coppice-tree";

/// Readers skip fields that they do not know, so a new optional field keeps the version. A change
/// that an older reader would misread raises it.
inline constexpr int version = 2;

// The names of each enumeration's values, in order.
template <std::size_t N>
using Names = std::array<std::string_view, N>;
template <class Enum, std::size_t N>
std::string_view name_of(Enum value, const Names<N>& names) {
  return names.at(static_cast<std::size_t>(value));
}

inline constexpr Names<2> task_names{"classification", "regression"};
inline constexpr Names<4> kind_names{"numeric", "categorical", "date", "time"};
inline constexpr Names<3> date_order_names{"day_first", "month_first", "year_first"};
inline constexpr Names<4> test_names{"none", "threshold", "categories", "subsets"};
inline constexpr Names<5> reason_names{"pure", "no_split", "stop", "pruned", "empty"};
inline constexpr Names<2> towards_names{"even_odds", "ancestors"};
inline constexpr Names<2> set_aside_names{"identifier", "all_missing"};

}  // namespace detail::model
}  // namespace coppice
