// Tells what separates the fields of a CSV file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "coppice/io/table/header.hpp"
#include "coppice/io/table/numbers.hpp"
#include "coppice/io/table/preview.hpp"
#include "coppice/io/table/request.hpp"

namespace coppice::detail::reading {

/// How well a separator splits the first rows. Wide rows cut a preview short, so counts are by row.
struct SeparatorTrial {
  char separator;
  bool breaks_quotes = false;
  std::vector<PreviewRow> rows;
  std::size_t names = 0;  ///< of the training columns, in the header
  int even = 0;           ///< the percentage of rows that have the table's width
  double values = 0;      ///< their share of the cells, which tells `1,5;2,5` from three fields
  bool as_trained = false;
  std::size_t fields = 0;

  SeparatorTrial(const Request& request, std::string_view text, char mark)
      : separator(mark), rows(preview(request.source, text, mark, &breaks_quotes)) {
    if (rows.empty()) return;
    const NamedRow header = request.guide ? named_row(request, rows) : NamedRow{};
    const UsualWidth usual = usual_width(rows);
    const double share = per_row(is_value) / per_row([](const auto& /*cell*/) { return true; });
    const bool splits = usual.rows >= 2 || rows.front().cells.size() > 1;
    const bool is_one_column = has_one_feature(request) && share == 1;
    if (header.names == 0 && !splits && !is_one_column) return;
    names = header.names;
    values = share;
    as_trained = request.guide && request.guide->schema().separator == mark;
    fields = names > 0 ? rows[header.index].cells.size() : usual.fields;
    const auto is_even = [&](const PreviewRow& row) {
      const bool is_labelled = names > 0 && row.cells.size() == fields + 1 && *row.start == '"';
      return row.cells.size() == fields || is_labelled;
    };
    even =
        static_cast<int>(100 * std::count_if(rows.begin(), rows.end(), is_even) / std::ssize(rows));
    if (breaks_quotes) even /= 2;
  }

  static bool has_one_feature(const Request& request) {
    return request.guide && request.guide->needed().size() == 1;
  }

  [[nodiscard]] auto rank() const { return std::tie(names, even, values, as_trained, fields); }

  /// How many cells of a row pass the `test`.
  template <class Test>
  [[nodiscard]] double per_row(const Test& test) const {
    std::ptrdiff_t count = 0;
    for (const auto& row : rows) count += std::count_if(row.cells.begin(), row.cells.end(), test);
    return static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(rows.size(), 1));
  }
};

/// Blanks also stand within text, so they need more than an even split to beat the `best` other.
inline bool blanks_win(const Request& request, const SeparatorTrial& blanks,
                       const SeparatorTrial& best) {
  if (blanks.names != best.names) return blanks.names > best.names;
  if (blanks.even == 0 || blanks.even < best.even) return false;
  const bool frees_values = blanks.per_row(is_word) < best.per_row(is_word);
  if (best.separator == '\t') {
    const auto is_padded = [](const std::string& cell) { return cell.find("  ") != cell.npos; };
    return frees_values || best.per_row(is_padded) >= 1;
  }
  const auto is_glued = [&](const std::string& cell) {
    return cell.ends_with(best.separator) || (cell.find(best.separator) != cell.npos &&
                                              as_measure(cell).number.empty() && is_word(cell));
  };
  const bool splits_better = blanks.even > best.even || blanks.values > best.values;
  return (best.even == 0 || blanks.per_row(is_glued) < 0.5) &&
         (frees_values || (splits_better && !SeparatorTrial::has_one_feature(request)));
}

/// A comma, a semicolon, a tab, a bar, the training file's, or ' ' for blanks.
inline char likely_separator(const Request& request, std::string_view text) {
  std::string others = ";\t|";
  if (request.guide) others += request.guide->schema().separator.value_or(';');
  SeparatorTrial best(request, text, ',');
  for (const char separator : others) {
    SeparatorTrial rival(request, text, separator);
    if (rival.rank() > best.rank()) best = std::move(rival);
  }
  return blanks_win(request, {request, text, ' '}, best) ? ' ' : best.separator;
}

}  // namespace coppice::detail::reading
