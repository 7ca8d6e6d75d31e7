// What the text of one cell stands for: a missing value, or a value in its column's notation.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "coppice/data/schema.hpp"
#include "coppice/io/table/date_pattern.hpp"
#include "coppice/io/table/dates.hpp"
#include "coppice/io/table/numbers.hpp"
#include "coppice/io/table/scanning.hpp"

namespace coppice::detail::reading {

/// Whether `text` is what a program writes for a missing cell of any kind, as R writes `NA`.
inline bool is_missing_marker(std::string_view text) {
  static constexpr auto markers = std::to_array<std::string_view>(
      {"NA", "N/A", "n/a", "NaN", "nan", "NULL", "<NA>", "\\N", "#N/A", "#NA", "#DIV/0!", "#VALUE!",
       "#NUM!", "#REF!", "#NAME?", "#NULL!"});
  // Only these letters start a marker, which spares most words the search.
  if (text.empty() || (is_letter(text[0]) && lower_case(text[0]) != 'n')) return false;
  return std::find(markers.begin(), markers.end(), text) != markers.end();
}

/// Whether `text` is missing among numbers or dates. Among text, `None` and `-` are categories.
inline bool is_missing_number(std::string_view text) {
  static constexpr auto spellings = std::to_array<std::string_view>(
      {"na",      "n/a",  "n.a.",    "nan",     "-nan",  "nat",   "null",         "nil",
       "missing", "<na>", "\\n",     ".",       "-",     "--",    "\xE2\x80\x93", "\xE2\x80\x94",
       "#n/a",    "#na",  "#div/0!", "#value!", "#num!", "#ref!", "#name?",       "#null!"});
  if (text.empty()) return false;
  if (is_letter(text[0]) && lower_case(text[0]) != 'n' && lower_case(text[0]) != 'm') return false;
  const auto matches = [&](std::string_view spelling) { return same_word(text, spelling); };
  return text == "None" || std::any_of(spellings.begin(), spellings.end(), matches);
}

/// What a cell of a kind other than categorical is, for a message.
inline const char* one_of(Kind kind) {
  return kind == Kind::numeric ? "a number" : kind == Kind::date ? "a date" : "a time of day";
}

/// NaN unless the notation has a date pattern that `text` fits.
inline double read_by_pattern(std::string_view text, const Notation& notation) {
  if (notation.date_pattern.empty()) return missing;
  const auto pattern = DatePattern::from(notation.date_pattern);
  return pattern ? pattern->read(text, notation.first_year.value_or(posix_first_year)) : missing;
}

/// NaN for text that is not of the column's kind, which is not categorical.
inline double read_value(std::string_view text, const Column& column) {
  const Notation& notation = column.notation;
  if (column.kind == Kind::numeric) {
    const double number = read_number(text, notation.decimal.value_or('.'));
    if (!std::isnan(number) || notation.unit.empty()) return number;
    const Measure measure = as_measure(text);
    if (measure.form != notation.unit) return missing;
    return read_number(measure.number, notation.decimal.value_or('.'));
  }
  if (const double value = read_by_pattern(text, notation); !std::isnan(value)) return value;
  if (column.kind == Kind::time) return read_time(text);
  const auto date = written_date(text);
  if (!date) return missing;
  return date->value(notation.date_order.value_or(DateOrder::day_first),
                     notation.first_year.value_or(posix_first_year));
}

}  // namespace coppice::detail::reading
