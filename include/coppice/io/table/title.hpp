// Tells how many rows at the top of a CSV file are a title, and no part of the table.
#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "coppice/io/table/header.hpp"
#include "coppice/io/table/preview.hpp"
#include "coppice/io/table/request.hpp"

namespace coppice::detail::reading {

/// The first row that fills the table's width, but perhaps for a corner cell.
inline std::size_t first_full_row(const std::vector<PreviewRow>& rows) {
  const std::size_t fields = usual_width(rows).fields;
  std::size_t width = 1;
  for (const PreviewRow& row : rows) {
    if (row.cells.size() == fields) width = std::max(width, row.used_width());
  }
  const auto is_full = [&](const PreviewRow& row) {
    if (row.used_width() != width || row.cells.size() > fields + 1) return false;
    const auto cells = std::span(row.cells).first(width).subspan(1);
    return std::find(cells.begin(), cells.end(), "") == cells.end();
  };
  return static_cast<std::size_t>(std::find_if(rows.begin(), rows.end(), is_full) - rows.begin());
}

/// Only rows above an evident header count, and none that is as wide as the table, so that data is
/// never dropped. A spreadsheet pads a title of a cell or two with empty ones.
inline std::size_t rows_above_header(const std::vector<PreviewRow>& rows) {
  const std::size_t count = first_full_row(rows);
  if (count == 0 || count == rows.size()) return 0;
  const auto title = std::span(rows).first(count);
  const PreviewRow& header = rows[count];
  const std::size_t most_used = header.used_width() > (header.follows_gap ? 2U : 3U) ? 2 : 1;
  const auto is_wide = [&](const PreviewRow& row) {
    return row.cells.size() == header.cells.size() && row.used_width() > most_used;
  };
  if (std::any_of(title.begin(), title.end(), is_wide)) return 0;
  const HeaderClues clues = header_clues(std::span(rows).subspan(count));
  if (judge_first_row(clues) != FirstRow::names) return 0;
  if (clues.words_over_values > 0) return count;

  const auto is_lone = [](const PreviewRow& row) { return row.used_width() == 1; };
  const bool header_above = judge_first_row(header_clues(rows)) == FirstRow::names &&
                            rows.front().used_width() >= header.used_width();
  const bool set_apart = header.follows_gap || std::all_of(title.begin(), title.end(), is_lone);
  return set_apart && !header_above ? count : 0;
}

inline std::size_t title_rows(const Request& request, const std::vector<PreviewRow>& rows) {
  if (request.options.skip_lines || request.options.header == false) return 0;
  return request.guide ? named_row(request, rows).index : rows_above_header(rows);
}

}  // namespace coppice::detail::reading
