// Tells a title and a header from the data in the first rows of a CSV file.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "coppice/io/table/gaps.hpp"
#include "coppice/io/table/numbers.hpp"
#include "coppice/io/table/preview.hpp"

namespace coppice::detail::reading {

inline bool is_word(const std::string& cell) {
  return !is_blank(cell, {}) && !is_missing_number(cell) && !is_value(cell);
}

/// What speaks for and against a row being the names of the columns below it.
struct HeaderClues {
  std::size_t words_over_values = 0;  ///< its words that head a column of numbers or dates
  std::size_t repeated_words = 0;     ///< its words that occur again in their column
  std::size_t gaps_over_values = 0;   ///< its cells such as `?` and `NA` in such a column
  std::vector<double> values{};       ///< its numbers, and NaN for each date
};

inline HeaderClues header_clues(std::span<const PreviewRow> rows) {
  HeaderClues clues;
  for (std::size_t j = 0; j < rows.front().cells.size(); ++j) {
    const std::string& top = rows.front().cells[j];
    int values_ahead = 0;
    bool repeats = false;
    for (const PreviewRow& row : rows.subspan(1)) {
      if (j >= row.cells.size()) continue;
      values_ahead += is_value(row.cells[j]) ? 1 : is_word(row.cells[j]) ? -1 : 0;
      repeats = repeats || row.cells[j] == top;
    }
    if (is_value(top)) {
      clues.values.push_back(read_number(top, '.'));
    } else if (is_word(top) && repeats) {
      ++clues.repeated_words;
    } else if (!top.empty() && values_ahead > 0) {
      ++(is_word(top) ? clues.words_over_values : clues.gaps_over_values);
    }
  }
  return clues;
}

/// Whether numbers run as column names do: 0, 1, 2, ..., or years at even steps.
inline bool run_like_names(const std::vector<double>& numbers) {
  if (numbers.size() < 2) return false;
  const double first = numbers[0];
  const double step = numbers[1] - first;
  for (std::size_t i = 1; i < numbers.size(); ++i) {
    if (numbers[i] - numbers[i - 1] != step || numbers[i] != std::floor(numbers[i])) return false;
  }
  return (first == 0 && step == 1) || (first >= 1900 && step > 0 && numbers.back() <= 2100);
}

enum class FirstRow : std::uint8_t { names, data, unclear };

/// A row without values is the header, even in a table that is all text.
inline FirstRow judge_first_row(const HeaderClues& clues) {
  const bool has_names = clues.words_over_values > 0;
  if (clues.values.empty()) {
    return has_names || clues.gaps_over_values == 0 ? FirstRow::names : FirstRow::data;
  }
  const bool run = run_like_names(clues.values);
  if (has_names) {
    return run || clues.words_over_values > clues.values.size() ? FirstRow::names
                                                                : FirstRow::unclear;
  }
  const bool could_be_chance = clues.values.size() == 2 && clues.values[0] == 0;
  return run && !could_be_chance && clues.repeated_words == 0 ? FirstRow::unclear : FirstRow::data;
}

/// The number of cells up to the last that is not empty.
inline std::size_t used_width(const PreviewRow& row) {
  std::size_t width = row.cells.size();
  while (width > 0 && row.cells[width - 1].empty()) --width;
  return width;
}

/// The first row that fills the table's width, but perhaps for a corner cell.
inline std::size_t first_full_row(const std::vector<PreviewRow>& rows) {
  const std::size_t fields = usual_width(rows).fields;
  std::size_t width = 1;
  for (const PreviewRow& row : rows) {
    if (row.cells.size() == fields) width = std::max(width, used_width(row));
  }
  const auto is_full = [&](const PreviewRow& row) {
    if (used_width(row) != width || row.cells.size() > fields + 1) return false;
    const auto cells = std::span(row.cells).first(width).subspan(1);
    return std::find(cells.begin(), cells.end(), "") == cells.end();
  };
  return static_cast<std::size_t>(std::find_if(rows.begin(), rows.end(), is_full) - rows.begin());
}

/// How many rows are a title. Only rows above an evident header are, so that a short first row of
/// data is never dropped in silence.
inline std::size_t title_rows(const std::vector<PreviewRow>& rows) {
  const std::size_t count = first_full_row(rows);
  if (count == 0 || count == rows.size()) return 0;
  const HeaderClues clues = header_clues(std::span(rows).subspan(count));
  if (judge_first_row(clues) != FirstRow::names) return 0;
  if (clues.words_over_values > 0) return count;

  const auto title = std::span(rows).first(count);
  const auto is_lone = [](const PreviewRow& row) { return used_width(row) == 1; };
  const bool header_above = judge_first_row(header_clues(rows)) == FirstRow::names &&
                            used_width(rows.front()) >= used_width(rows[count]);
  const bool set_apart =
      rows[count].follows_gap || std::all_of(title.begin(), title.end(), is_lone);
  return set_apart && !header_above ? count : 0;
}

}  // namespace coppice::detail::reading
