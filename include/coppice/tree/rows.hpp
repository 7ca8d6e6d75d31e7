// New rows in the terms of a fitted tree, whichever form they come in.
#pragma once

#include <Eigen/Core>
#include <concepts>
#include <cstdint>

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

template <class Function>
auto with_view(const Tree& tree, const Dataset& rows, const Function& function) {
  const auto& given = rows.schema().features;
  bool is_aligned = given.size() == tree.schema().features.size();
  for (std::size_t j = 0; is_aligned && j < given.size(); ++j) {
    is_aligned = !tree.tested_features()[j] || given[j] == tree.schema().features[j];
  }
  return is_aligned ? with_view(tree, rows.features(), function)
                    : with_view(tree, tree.align(rows), function);
}

}  // namespace detail

}  // namespace coppice
