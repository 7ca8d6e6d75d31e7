// The value of a cell in a column whose kind and notation are settled.
#pragma once

#include <cmath>
#include <string_view>

#include "coppice/data/schema.hpp"
#include "coppice/io/table/dates.hpp"
#include "coppice/io/table/measures.hpp"
#include "coppice/io/table/numbers.hpp"

namespace coppice::detail::reading {

/// What a cell of a kind other than categorical is, for a message.
inline const char* one_of(Kind kind) {
  return kind == Kind::numeric ? "a number" : kind == Kind::date ? "a date" : "a time of day";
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
  if (column.kind == Kind::time) return read_time(text);
  const auto date = written_date(text);
  if (!date) return missing;
  return date->value(notation.date_order.value_or(DateOrder::day_first),
                     notation.first_year.value_or(posix_first_year));
}

}  // namespace coppice::detail::reading
