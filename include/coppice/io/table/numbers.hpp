// Numbers as tables spell them: either decimal mark, and thousands in groups.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "coppice/data/number_text.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/io/table/characters.hpp"

namespace coppice::detail::reading {

inline constexpr std::string_view minus_sign = "\xE2\x88\x92";

/// The value of at most 15 digits with perhaps a decimal mark; NaN for other text. The digits and
/// the power of ten are exact as doubles, so the one division rounds correctly (Clinger, 1990).
/// Most cells take this path: see bench/io.
inline double short_decimal(std::string_view text, char mark) {
  static constexpr std::array powers{1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                     1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
  if (text.size() > powers.size()) return missing;
  std::int64_t digits = 0;
  std::size_t i = 0;
  for (; i < text.size() && is_digit(text[i]); ++i) digits = digits * 10 + (text[i] - '0');
  if (i == 0) return missing;
  if (i == text.size()) return static_cast<double>(digits);
  if (text[i] != mark) return missing;
  const std::size_t places = text.size() - ++i;
  for (; i < text.size() && is_digit(text[i]); ++i) digits = digits * 10 + (text[i] - '0');
  return i == text.size() ? static_cast<double>(digits) / powers[places] : missing;
}

/// Removes a mark that groups thousands: a space of any width, an apostrophe, or whichever of
/// point and comma is not the decimal mark.
inline bool take_group_mark(std::string_view& text, char mark) {
  return take(text, mark == '.' ? "," : ".") || take(text, " ") || take(text, no_break_space) ||
         take(text, "\xE2\x80\xAF") || take(text, "'") || take(text, "\xE2\x80\x99");
}

/// Removes the whole part of a number and returns its digits; none if they are wrongly grouped.
inline std::optional<std::string> take_whole_part(std::string_view& text, char mark) {
  std::string digits(take_while(text, is_digit));
  const bool may_group = !digits.empty() && digits.size() <= 3 && digits.front() != '0';
  while (may_group && take_group_mark(text, mark)) {
    const std::string_view group = take_while(text, is_digit);
    if (group.size() != 3) return std::nullopt;
    digits += group;
  }
  return digits;
}

/// Infinity or zero, for a number too large or too small for a double; NaN for other text.
inline double beyond_range(std::string_view whole, std::string_view fraction,
                           std::string_view exponent) {
  const bool has_exponent = take(exponent, "e");
  const double sign = take(exponent, "-") ? -1 : 1;
  if (sign > 0) take(exponent, "+");
  const std::string_view digits = take_while(exponent, is_digit);
  if (!exponent.empty() || has_exponent == digits.empty()) return missing;
  double power = 0;
  for (const char digit : digits) power = power * 10 + (digit - '0');

  const auto is_zero = [](char c) { return c == '0'; };
  take_while(whole, is_zero);
  const auto size = whole.empty() ? -std::ssize(take_while(fraction, is_zero)) : std::ssize(whole);
  return static_cast<double>(size) + sign * power > 0 ? std::numeric_limits<double>::infinity() : 0;
}

/// Any number without a sign, by way of the spelling that `number_from` reads.
inline double respelled_number(std::string_view text, char mark) {
  const auto whole = take_whole_part(text, mark);
  if (!whole) return missing;
  const bool has_mark = take(text, {&mark, 1});
  const std::string_view fraction = has_mark ? take_while(text, is_digit) : "";
  if (whole->empty() && fraction.empty()) return missing;
  if (!text.empty() && lower(text.front()) != 'e') return missing;
  const auto value = number_from(*whole + '.' + std::string(fraction) + std::string(text));
  return value ? *value : beyond_range(*whole, fraction, text);
}

inline double unsigned_number(std::string_view text, char mark) {
  if (text.empty()) return missing;
  if (!is_digit(text.front()) && text.front() != mark) {
    const bool infinite = same_word(text, "inf") || same_word(text, "infinity");
    return infinite ? std::numeric_limits<double>::infinity() : missing;
  }
  if (const double value = short_decimal(text, mark); !std::isnan(value)) return value;
  const auto value = mark == '.' ? number_from(text) : std::nullopt;
  return value ? *value : respelled_number(text, mark);
}

/// The correctly rounded number that the whole of `text` spells with the decimal mark `mark`; NaN
/// if it spells none.
inline double read_number(std::string_view text, char mark) {
  if (text.empty()) return missing;
  const char first = text.front();
  if (first == minus_sign.front() && take(text, minus_sign)) return -unsigned_number(text, mark);
  // Signs come at random, so they are handled without a branch.
  text.remove_prefix(static_cast<std::size_t>(first == '-') +
                     static_cast<std::size_t>(first == '+'));
  return std::copysign(unsigned_number(text, mark), 0.5 - static_cast<double>(first == '-'));
}

inline bool is_number(std::string_view text) {
  return !std::isnan(read_number(text, '.')) || !std::isnan(read_number(text, ','));
}

}  // namespace coppice::detail::reading
