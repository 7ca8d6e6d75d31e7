// The spellings of a missing cell.
#pragma once

#include <algorithm>
#include <array>
#include <string_view>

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

}  // namespace coppice::detail::reading
