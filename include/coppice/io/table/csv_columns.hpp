// What the columns of a CSV file are called, where its header leaves that open.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coppice/data/names.hpp"
#include "coppice/io/table/header.hpp"
#include "coppice/io/table/layout.hpp"
#include "coppice/io/table/names.hpp"
#include "coppice/io/table/request.hpp"

namespace coppice::detail::reading {

/// Calls each column without a name after its position, unless it is only an empty margin.
inline void name_by_position(const Layout& layout, std::vector<std::string>& names) {
  std::vector<bool> filled(names.size());
  std::size_t used = 0;
  layout.for_each_row([&](const Records& records) {
    for (std::size_t j = 0; j < names.size(); ++j) {
      if (filled[j] || records.fields()[j].empty()) continue;
      filled[j] = true;
      used = std::max(used, j + 1);
    }
  });
  const std::set<std::string> taken(names.begin(), names.end());
  for (std::size_t j = 0; j < used; ++j) {
    if (!names[j].empty() || (!filled[j] && !layout.header().empty())) continue;
    for (names[j] = position_name(j); taken.contains(names[j]);) names[j] += '_';
  }
}

/// R and pandas save their row labels in a first column without a name, which pandas calls
/// `Unnamed: 0` if it reads them back.
inline bool starts_with_row_numbers(const Layout& layout) {
  const auto& header = layout.header();
  if (header.empty() || (!header[0].empty() && header[0] != "Unnamed: 0")) return false;
  std::vector<double> numbers;
  layout.for_each_row(
      [&](const Records& row) { numbers.push_back(read_number(row.fields()[0], '.')); });
  const auto is_whole = [](double number) { return number >= 0 && number == std::floor(number); };
  if (!std::all_of(numbers.begin(), numbers.end(), is_whole)) return false;
  std::sort(numbers.begin(), numbers.end());
  return std::adjacent_find(numbers.begin(), numbers.end()) == numbers.end();
}

/// Without a header, row numbers before the features are as wide as the features and the target.
inline bool has_row_numbers_for_target(const Request& request, const Layout& layout,
                                       const Schema& schema) {
  if (layout.width() != schema.features.size() + 1 || !schema.target.is_categorical()) return false;
  const CategoryNames classes(schema.target.categories);
  const auto may_be_target = [&](std::string_view cell) {
    return request.is_blank(cell) || classes.find(cell);
  };
  bool from_0 = true;
  bool from_1 = true;
  std::size_t rows = 0;
  layout.for_each_row([&](const Records& records) {
    const auto& cells = records.fields();
    const bool fits = (from_0 || from_1) && std::none_of(cells.begin(), cells.end(), may_be_target);
    from_0 = fits && from_0 && cells[0] == number_text(rows);
    from_1 = fits && from_1 && cells[0] == number_text(rows + 1);
    ++rows;
  });
  return rows > 1 && (from_0 || from_1);
}

/// For a later file that does not name its columns. Throws `FileError` if they fit no layout of the
/// training columns.
inline std::vector<std::string> names_from_training(const Request& request, const Layout& layout,
                                                    const Schema& schema) {
  if (layout.header().empty() && has_row_numbers_for_target(request, layout, schema)) {
    request.source.refuse({layout.first_row()},
                          {"the first column counts the rows, and no column holds the ",
                           "trained classes; save the table without row numbers"});
  }
  const std::size_t labels = !layout.header().empty() && layout.header()[0].empty() ? 1 : 0;
  auto names = names_after(schema, layout.width() - labels);
  if (names.empty()) {
    request.source.refuse(
        {layout.first_row()},
        {layout.width(), " columns without a header, but the tree was trained on ",
         schema.features.size(), " features"});
  }
  names.insert(names.begin(), labels, "");
  return names;
}

inline FileColumns columns_of(const Request& request, const Layout& layout) {
  const auto& guide = request.guide;
  const PreviewRow header{layout.header(), layout.first_row(), false};
  if (guide && (header.cells.empty() || numbers_columns(request, header))) {
    return {request.source, names_from_training(request, layout, guide->schema()), nullptr};
  }
  std::vector<std::string> names = header.cells;
  names.resize(layout.width());
  const auto has = [&](const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
  };
  // Under a header that has none of a tree's made-up names, row labels must not pass for its x0.
  const bool is_foreign = guide && is_positional(guide->schema()) &&
                          !has(guide->schema().target.name) &&
                          names_asked_for(request, header) == 0;
  if (has("") && !is_foreign) name_by_position(layout, names);
  FileColumns columns(request.source, std::move(names),
                      header.cells.empty() ? nullptr : header.start);
  columns.has_row_labels = layout.has_row_names() || (!guide && starts_with_row_numbers(layout));
  return columns;
}

}  // namespace coppice::detail::reading
