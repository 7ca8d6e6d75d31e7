// The names and kinds of a table's columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "coppice/data/compiler.hpp"
#include "coppice/data/number_text.hpp"

namespace coppice {

/// The value of a missing cell. Any NaN means the same.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

namespace detail {

inline constexpr double infinity = std::numeric_limits<double>::infinity();

/// Whether `value` is one of the category indices 0 to `count` - 1.
inline bool is_category(double value, std::size_t count) {
  return value >= 0 && value < static_cast<double>(count) &&
         value == static_cast<double>(static_cast<std::uint32_t>(value));
}

/// The name of a column that has none.
inline std::string position_name(std::size_t position) { return 'x' + number_text(position); }

}  // namespace detail

/// What a tree predicts: a class or a number.
enum class Task : std::uint8_t { classification, regression };

/// What the numbers in a column stand for.
enum class Kind : std::uint8_t {
  numeric,      ///< themselves
  categorical,  ///< an index into `Column::categories`
  date,         ///< seconds since 1970-01-01 00:00; split like a number, shown as a date
};

/// One feature, or the target.
struct Column {
  std::string name{};
  Kind kind = Kind::numeric;
  std::vector<std::string> categories{};  ///< empty unless the column is categorical
  bool is_identifier = false;             ///< it names or counts the rows, so learners set it aside

  [[nodiscard]] bool is_categorical() const { return kind == Kind::categorical; }
  bool operator==(const Column&) const = default;
};

/// The columns of a table.
struct Schema {
  std::vector<Column> features{};
  Column target{};

  /// The schema of a plain matrix: numeric features `x0`, `x1`, ... and a numeric target `y`.
  static Schema numbered(std::size_t feature_count) {
    Schema schema{.features = std::vector<Column>(feature_count), .target = {.name = "y"}};
    for (std::size_t i = 0; i < feature_count; ++i) {
      schema.features[i].name = detail::position_name(i);
    }
    return schema;
  }

  bool operator==(const Schema&) const = default;
};

}  // namespace coppice
