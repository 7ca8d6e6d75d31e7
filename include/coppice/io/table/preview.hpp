// The first rows of a CSV file, from which its layout is told.
#pragma once

#include <cmath>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/io/table/cells.hpp"
#include "coppice/io/table/dates.hpp"
#include "coppice/io/table/numbers.hpp"
#include "coppice/io/table/records.hpp"
#include "coppice/io/table/source.hpp"

namespace coppice::detail::reading {

/// Whether `text` could be a number, a date or a time.
inline bool is_value(std::string_view text) {
  return is_number(text) || written_date(text) || !std::isnan(read_time(text));
}

inline bool is_word(const std::string& cell) {
  return !cell.empty() && cell != "?" && !is_missing_number(cell) && !is_value(cell);
}

struct PreviewRow {
  std::vector<std::string> cells;
  const char* start;
  bool follows_gap;  ///< an empty or bare row

  /// The number of cells up to the last that is not empty.
  [[nodiscard]] std::size_t used_width() const {
    std::size_t width = cells.size();
    while (width > 0 && cells[width - 1].empty()) --width;
    return width;
  }
};

/// The first rows of `text` that are not bare. They end before a row that cannot be split,
/// whose fault is reported when the table is read in earnest, and which sets `is_broken`.
inline std::vector<PreviewRow> preview(const Source& source, std::string_view text, char separator,
                                       bool* is_broken = nullptr) {
  constexpr std::size_t most_rows = 100;
  constexpr std::size_t most_cells = 20'000;
  std::vector<PreviewRow> rows;
  Records records(source, text, separator);
  bool follows_bare = false;
  try {
    for (std::size_t cells = 0; rows.size() < most_rows && records.next();) {
      const bool follows_gap = std::exchange(follows_bare, records.is_bare());
      if (follows_bare) continue;
      const auto& fields = records.fields();
      rows.push_back({{fields.begin(), fields.end()},
                      records.row(),
                      follows_gap || records.empty_lines() > 0});
      cells += fields.size();
      if (cells > most_cells && rows.size() >= 3) break;
    }
  } catch (const FileError&) {
    if (is_broken != nullptr) *is_broken = true;
  }
  return rows;
}

/// The commonest number of fields above 1, and how many rows have it.
struct UsualWidth {
  std::size_t fields = 1;
  std::size_t rows = 0;
};

inline UsualWidth usual_width(const std::vector<PreviewRow>& rows) {
  std::map<std::size_t, std::size_t> counts;
  UsualWidth usual;
  for (const PreviewRow& row : rows) {
    const std::size_t width = row.cells.size();
    if (width > 1 && ++counts[width] > usual.rows) usual = {width, counts[width]};
  }
  return usual;
}

}  // namespace coppice::detail::reading
