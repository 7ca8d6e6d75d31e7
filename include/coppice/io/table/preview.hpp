// The first rows of a CSV file, from which its separator is told.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/io/table/dates.hpp"
#include "coppice/io/table/numbers.hpp"
#include "coppice/io/table/records.hpp"
#include "coppice/io/table/source.hpp"

namespace coppice::detail::reading {

/// Whether `text` could be a number or a date.
inline bool is_value(std::string_view text) { return is_number(text) || written_date(text); }

struct PreviewRow {
  std::vector<std::string> cells;
  const char* start;
  bool follows_gap;
};

/// The first rows of `text` under one separator. They end before a row that cannot be split,
/// whose fault is reported when the table is read in earnest.
inline std::vector<PreviewRow> preview(const Source& source, std::string_view text,
                                       char separator) {
  constexpr std::size_t most_rows = 100;
  constexpr std::size_t most_cells = 20'000;
  std::vector<PreviewRow> rows;
  Records records(source, text, separator);
  try {
    for (std::size_t cells = 0; rows.size() < most_rows && records.next();) {
      const auto& fields = records.fields();
      rows.push_back({{fields.begin(), fields.end()}, records.row(), records.follows_gap()});
      cells += fields.size();
      if (cells > most_cells && rows.size() >= 3) break;
    }
  } catch (const FileError&) {
    return rows;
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

/// Ranks a separator: by the rows that it splits evenly, then by the share of cells that come out
/// as values (which tells `1,5;2,5` from three fields), then by the number of fields.
inline std::tuple<std::size_t, double, std::size_t> merit(const std::vector<PreviewRow>& rows) {
  const UsualWidth usual = usual_width(rows);
  const bool splits_first = !rows.empty() && rows.front().cells.size() > 1;
  if (!splits_first && usual.rows < 2) return {};
  double values = 0;
  double cells = 0;
  for (const PreviewRow& row : rows) {
    values += static_cast<double>(std::count_if(row.cells.begin(), row.cells.end(), is_value));
    cells += static_cast<double>(row.cells.size());
  }
  // Wide rows cut a preview short, so the even rows count as a percentage.
  return {100 * usual.rows / rows.size(), values / cells, usual.fields};
}

/// Comma, semicolon, tab or bar; the comma if nothing speaks for another.
inline char likely_separator(const Source& source, std::string_view text) {
  char best = ',';
  auto best_merit = merit(preview(source, text, best));
  for (const char separator : {';', '\t', '|'}) {
    const auto rival = merit(preview(source, text, separator));
    if (rival > best_merit) std::tie(best, best_merit) = std::pair(separator, rival);
  }
  return best;
}

}  // namespace coppice::detail::reading
