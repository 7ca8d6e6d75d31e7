// Columns that name or count the rows. In a sorted table they give the target away, and they say
// nothing about a new row.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <vector>

#include "coppice/data/checks.hpp"
#include "coppice/data/schema.hpp"

namespace coppice::detail::reading {

/// Whether ten or more `values` count from 0 or 1 in steps of 1, but for rows that were left out.
inline bool counts_rows(const ColumnView& values, std::size_t rows_left_out) {
  if (values.rows + static_cast<Eigen::Index>(rows_left_out) < 10 || !(values[0] >= 0)) {
    return false;
  }
  for (Eigen::Index i = 0; i < values.rows; ++i) {
    if (values[i] != std::floor(values[i]) || (i > 0 && values[i] <= values[i - 1])) return false;
  }
  const double skipped =
      values[values.rows - 1] - std::min(values[0], 1.0) + 1 - static_cast<double>(values.rows);
  return skipped <= static_cast<double>(rows_left_out);
}

/// Whether most of 20 or more rows hold a category that no other has.
inline bool names_rows(const ColumnView& values, std::size_t categories) {
  if (values.rows < 20 || 2 * static_cast<Eigen::Index>(categories) <= values.rows) return false;
  std::vector<std::size_t> counts(categories);
  for (Eigen::Index i = 0; i < values.rows; ++i) {
    if (!std::isnan(values[i])) ++counts[static_cast<std::size_t>(values[i])];
  }
  return 2 * std::count(counts.begin(), counts.end(), 1) > values.rows;
}

/// Marks those among the training `features` whose kind no option gave.
inline void mark_identifiers(std::vector<Column>& columns, const Eigen::MatrixXd& features,
                             std::size_t rows_left_out) {
  for (Eigen::Index j = 0; j < features.cols(); ++j) {
    Column& column = columns[static_cast<std::size_t>(j)];
    if (column.notation.is_forced) continue;
    const ColumnView values = column_of(features, j);
    column.is_identifier = column.is_categorical()
                               ? names_rows(values, column.categories.size())
                               : column.kind == Kind::numeric && columns.size() > 1 &&
                                     counts_rows(values, rows_left_out);
  }
}

}  // namespace coppice::detail::reading
