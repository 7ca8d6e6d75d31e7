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

/// Only rows above an evident header count, so that a short first row of
/// data is never dropped in silence.
inline std::size_t rows_above_header(const std::vector<PreviewRow>& rows) {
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

/// For a tree, the header is the first row with the most of its names.
inline std::size_t title_rows(const Request& request, const std::vector<PreviewRow>& rows) {
  if (request.options.skip_lines || request.options.header == false) return 0;
  if (!request.guide) return rows_above_header(rows);
  std::vector<std::size_t> counts(rows.size());
  std::transform(rows.begin(), rows.end(), counts.begin(),
                 [&](const PreviewRow& row) { return names_asked_for(request, row); });
  return static_cast<std::size_t>(std::max_element(counts.begin(), counts.end()) - counts.begin());
}

}  // namespace coppice::detail::reading
