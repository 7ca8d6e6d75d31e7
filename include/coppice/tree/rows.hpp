// New rows in the terms of a fitted tree, whichever form they come in.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <concepts>
#include <cstdint>

#include "coppice/data/align.hpp"
#include "coppice/data/dataset.hpp"
#include "coppice/data/error.hpp"
#include "coppice/data/matrix_view.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {

/// Rows to predict: a matrix with the training features in order, or a `Dataset`, whose columns
/// and categories are matched by name.
template <class T>
concept Rows = (FeatureMatrix<T> && !FeatureRow<T>) || std::same_as<T, Dataset>;

namespace detail {

inline void check_width(const Tree& tree, Eigen::Index width) {
  const auto trained = std::ssize(tree.schema().features);
  if (width == trained) return;
  fail<DataError>({"the rows have ", width, " features, but the tree was trained on ", trained});
}

/// One row as a function from feature to value.
template <FeatureRow Row>
auto values_of(const Tree& tree, const Row& row) {
  check_width(tree, row.size());
  return [&row](std::uint32_t feature) { return static_cast<double>(row(feature)); };
}

/// Returns `function` of a `MatrixView` of the rows.
template <FeatureMatrix M, class Function>
auto with_view(const Tree& tree, const M& rows, const Function& function) {
  check_width(tree, rows.cols());
  const auto& matrix = stored(rows);
  return function(MatrixView(matrix));
}

/// The same for a `function` that gives a row for each row. They are aligned a block at a time,
/// since a tree may have thousands of features that it does not test.
template <class Function>
auto by_blocks(const Tree& tree, const Dataset& rows, const Function& function) {
  constexpr Eigen::Index most_cells = 1 << 22;
  const Alignment alignment(rows, tree.schema(), tree.tested_features());
  Eigen::MatrixXd block = alignment.blank(
      std::min(rows.rows(), most_cells / (std::ssize(tree.schema().features) + 1) + 1));
  alignment.fill(block, 0);
  auto all = function(MatrixView(block));
  all.conservativeResize(rows.rows(), all.cols());
  for (Eigen::Index done = block.rows(); done < rows.rows(); done += block.rows()) {
    const Eigen::Index first = std::min(done, rows.rows() - block.rows());  // The last overlaps.
    alignment.fill(block, first);
    all.middleRows(first, block.rows()) = function(MatrixView(block));
  }
  return all;
}

template <class Function>
auto with_view(const Tree& tree, const Dataset& rows, const Function& function) {
  const auto& given = rows.schema().features;
  bool is_aligned = given.size() == tree.schema().features.size();
  for (std::size_t j = 0; is_aligned && j < given.size(); ++j) {
    is_aligned = !tree.tested_features()[j] || given[j] == tree.schema().features[j];
  }
  if (is_aligned) return with_view(tree, rows.features(), function);
  if constexpr (Dense<decltype(function(MatrixView()))>) {
    return by_blocks(tree, rows, function);
  } else {
    return with_view(tree, tree.align(rows), function);
  }
}

}  // namespace detail

}  // namespace coppice
