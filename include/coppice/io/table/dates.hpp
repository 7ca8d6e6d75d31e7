// Dates as tables spell them, each with an optional time of day and offset from UTC.
#pragma once

#include <array>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "coppice/data/schema.hpp"
#include "coppice/io/table/numbers.hpp"
#include "coppice/io/table/scanning.hpp"

namespace coppice::detail::reading {

/// The year that two digits stand for, of the hundred from `first_year` on.
inline int full_year(int digits, int first_year) {
  return first_year + (digits + 100 - first_year % 100) % 100;
}

/// Seconds since 1970-01-01 00:00 UTC; NaN if there is no such day.
inline double midnight_of(int year, int month, int day) {
  const auto date = std::chrono::year(year) / month / day;
  if (month > 12 || day > 31 || !date.ok()) return missing;
  return static_cast<double>(std::chrono::sys_days(date).time_since_epoch().count()) * 86400;
}

/// A date as written, before it is held against the calendar.
struct WrittenDate {
  int year = 0;
  int month = 0;
  int day = 0;
  bool swappable = false;  ///< `day`, `month` and `year` are just the three numbers in turn
  bool has_short_year = false;
  bool could_be_code = false;  ///< such as 10-12-14 or 2010-11
  bool is_padded = false;      ///< its first two numbers have two digits each
  double seconds = 0;          ///< after midnight UTC

  [[nodiscard]] double value(DateOrder order, int first_year) const {
    auto [y, m, d] = std::array{year, month, day};
    if (swappable && order == DateOrder::month_first) std::swap(m, d);
    if (swappable && order == DateOrder::year_first) {
      if (!has_short_year || !is_padded) return missing;
      std::swap(y, d);
    }
    return midnight_of(has_short_year ? full_year(y, first_year) : y, m, d) + seconds;
  }
};

/// A number in a date or a time, or a month's name.
struct DatePart {
  int value = 0;
  std::uint8_t digits = 0;
  bool is_name = false;  ///< of a month

  [[nodiscard]] bool found() const { return digits > 0 || is_name; }
  [[nodiscard]] bool is_short_number() const { return digits == 1 || digits == 2; }
};

/// Removes a run of at most four digits.
inline DatePart take_digits(std::string_view& text) {
  const std::string_view digits = take_while(text, is_digit);
  if (digits.size() > 4) return {};
  DatePart part{.digits = static_cast<std::uint8_t>(digits.size())};
  for (const char digit : digits) part.value = part.value * 10 + (digit - '0');
  return part;
}

inline constexpr auto month_names =
    std::to_array<std::string_view>({"january", "february", "march", "april", "may", "june", "july",
                                     "august", "september", "october", "november", "december"});

/// The month whose first three letters start `text`; null if there is none.
inline const std::string_view* leading_month(std::string_view text) {
  if (text.size() < 3) return nullptr;
  for (const std::string_view& name : month_names) {
    if (name[0] == lower_case(text[0]) && name[1] == lower_case(text[1]) &&
        name[2] == lower_case(text[2])) {
      return &name;
    }
  }
  return nullptr;
}

/// Removes a number, or a month's English name or at least three letters of it.
inline DatePart take_date_part(std::string_view& text) {
  const std::string_view name = take_while(text, is_letter);
  if (name.empty()) return take_digits(text);
  const std::string_view* month = leading_month(name);
  if (month == nullptr || !same_word(month->substr(0, name.size()), name)) return {};
  return {.value = static_cast<int>(month - month_names.data()) + 1, .is_name = true};
}

inline std::string_view take_date_mark(std::string_view& text) {
  return take_while(
      text, [](char c) { return c == '-' || c == '/' || c == '.' || c == ' ' || c == ','; });
}

/// Says which part is which. `mark` is what separates them, or empty if that varies.
inline std::optional<WrittenDate> arrange(DatePart a, DatePart b, DatePart c,
                                          std::string_view mark) {
  const bool named = a.is_name || b.is_name;
  if (!named && mark != "-" && mark != "/" && mark != ".") return std::nullopt;
  if (a.is_name) std::swap(a, b);
  if (b.digits > 2) return std::nullopt;
  if (a.digits == 4 && c.is_short_number()) return WrittenDate{a.value, b.value, c.value};

  if (!a.is_short_number() || (c.digits != 4 && c.digits != 2)) return std::nullopt;
  const bool could_be_code = c.digits == 2 && !named && mark != "/";
  const bool is_padded = a.digits == 2 && b.digits == 2;
  if (could_be_code && !is_padded) return std::nullopt;  // 1.2.10 is a version
  return WrittenDate{c.value, b.value, a.value, !named, c.digits == 2, could_be_code, is_padded};
}

/// The first day of a month such as 2024-01, 01/2024 or Jan 2024.
inline std::optional<WrittenDate> whole_month(DatePart year, DatePart month,
                                              std::string_view mark) {
  if (year.digits != 4) std::swap(year, month);
  const bool numbered = month.digits == 2 && (mark == "-" || mark == "/");
  if (year.digits != 4 || (!numbered && !month.is_name)) return std::nullopt;
  return WrittenDate{.year = year.value, .month = month.value, .day = 1, .could_be_code = numbered};
}

/// The seconds by which a zone such as `Z`, `UTC`, `+01:00` or `-0500` is ahead; NaN for others.
inline double zone_offset(std::string_view text) {
  if (text.empty() || same_word(text, "z") || same_word(text, "utc") || same_word(text, "gmt")) {
    return 0;
  }
  const int sign = take(text, "+") ? 1 : take(text, "-") ? -1 : 0;
  const auto first = take_digits(text);
  const auto second = take(text, ":") ? take_digits(text) : DatePart{};
  if (sign == 0 || !first.found() || !text.empty()) return missing;
  const int hours = first.digits == 4 ? first.value / 100 : first.value;
  const int minutes = first.digits == 4 ? first.value % 100 : second.value;
  return hours < 24 && minutes < 60 ? sign * (hours * 3600 + minutes * 60) : missing;
}

/// The seconds after midnight UTC of `9:05`, `09:05:30.25Z` or `9:05 PM`; NaN for other text.
inline double time_after_date(std::string_view text) {
  const auto hour = take_digits(text);
  const auto minute = take(text, ":") ? take_digits(text) : DatePart{};
  const auto in_seconds = [](char c) { return is_digit(c) || c == '.'; };
  const double second = take(text, ":") ? read_number(take_while(text, in_seconds), '.') : 0;
  if (!hour.is_short_number() || !minute.is_short_number() || hour.value > 23 ||
      minute.value > 59 || second >= 61) {
    return missing;
  }

  while (take_space(text)) continue;
  const bool afternoon = take(text, "pm");
  const bool twelve_hours = afternoon || take(text, "am");
  if (twelve_hours && hour.value > 12) return missing;
  const int hours = twelve_hours ? hour.value % 12 + (afternoon ? 12 : 0) : hour.value;
  return hours * 3600 + minute.value * 60 + second - zone_offset(trimmed(text));
}

/// The same for a time on its own, whose minutes have two digits: `2:1` is a score or a ratio.
inline double read_time(std::string_view text) {
  const std::size_t colon = text.find(':');
  const bool is_padded = colon <= 2 && colon + 2 < text.size() && is_digit(text[colon + 2]);
  return is_padded ? std::fmod(time_after_date(text) + 86400, 86400) : missing;
}

/// The date that the whole of `text` spells: 2024-01-31, 31/01/2024, 1/31/24, 31 Jan 2024 and so
/// on.
inline std::optional<WrittenDate> written_date(std::string_view text) {
  const auto first = take_date_part(text);
  if (!first.found()) return std::nullopt;
  const std::string_view mark = take_date_mark(text);
  const auto second = take_date_part(text);
  if (text.empty()) return whole_month(first, second, mark);
  const bool same_marks = take_date_mark(text) == mark;
  const auto third = take_digits(text);
  if (!second.found() || !third.found()) return std::nullopt;

  auto date = arrange(first, second, third, same_marks ? mark : "");
  if (!date || text.empty()) return date;
  if (!take(text, "T") && !take_space(text) && !take(text, ", ")) return std::nullopt;
  date->could_be_code = false;
  date->seconds = time_after_date(text);
  return std::isnan(date->seconds) ? std::nullopt : date;
}

}  // namespace coppice::detail::reading
