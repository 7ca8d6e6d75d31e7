// Reads the caller's Eigen matrix in place, whatever its scalar type and storage order, so that
// the code behind the public interface is compiled once.
#pragma once

#include <Eigen/Core>
#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>
#include <utility>

#include "coppice/data/compiler.hpp"
#include "coppice/data/same_alignment.hpp"

static_assert(EIGEN_VERSION_AT_LEAST(3, 4, 0), "coppice needs Eigen 3.4 or later");

namespace coppice {

/// Any dense Eigen matrix, array, map, block or expression.
template <class T>
concept Dense = requires(const T& dense) {
  typename T::Scalar;
  []<class Derived>(const Eigen::DenseBase<Derived>&) {}(dense);
};

/// Feature values: dense `float` or `double`, a row per case.
template <class T>
concept FeatureMatrix = Dense<T> &&
    (std::same_as<typename T::Scalar, float> || std::same_as<typename T::Scalar, double>);

/// A feature matrix whose type has exactly one row, such as `X.row(i)`.
template <class T>
concept FeatureRow = FeatureMatrix<T> && T::RowsAtCompileTime == 1;

/// A number per row: an Eigen vector, or a standard container such as `std::vector`.
template <class T>
concept Series = requires(const T& series) {
  series.size();
  requires std::is_arithmetic_v<typename T::value_type>;
  series[0];
  requires !Dense<T> || bool(T::IsVectorAtCompileTime);
};

namespace detail {

/// The cells of a matrix of one scalar type.
template <class Scalar>
struct Cells {
  const Scalar* data = nullptr;
  std::ptrdiff_t row_stride = 0;
  std::ptrdiff_t column_stride = 0;

  const Scalar& operator()(std::size_t row, std::size_t column) const {
    return data[static_cast<std::ptrdiff_t>(row) * row_stride +
                static_cast<std::ptrdiff_t>(column) * column_stride];
  }
};

/// A borrowed matrix of `float` or `double`.
class MatrixView {
 public:
  MatrixView() = default;

  /// `matrix` must have storage (see `stored`) that outlives the view.
  template <FeatureMatrix M>
  explicit MatrixView(const M& matrix)
      : rows_(static_cast<std::size_t>(matrix.rows())),
        columns_(static_cast<std::size_t>(matrix.cols())) {
    if constexpr (std::same_as<typename M::Scalar, float>) {
      floats_ = {matrix.data(), matrix.rowStride(), matrix.colStride()};
    } else {
      doubles_ = {matrix.data(), matrix.rowStride(), matrix.colStride()};
    }
  }

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] std::size_t columns() const { return columns_; }

  /// Calls `function` with the typed `Cells`. Loops belong inside it.
  template <class Function>
  decltype(auto) visit(const Function& function) const {  // NOLINT(modernize-use-nodiscard)
    return floats_.data != nullptr ? function(floats_) : function(doubles_);
  }

  double operator()(std::size_t row, std::size_t column) const {
    return visit([&](const auto& cells) { return static_cast<double>(cells(row, column)); });
  }

 private:
  Cells<float> floats_;
  Cells<double> doubles_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
};

/// Whether `data()` and the strides of an `M` lead to its cells. An indexed view such as
/// `X(all, seq(0, 4, 2))` claims so, but has no `data()` in Eigen 3.4 and wrong strides in Eigen 5.
template <class M>
constexpr bool has_storage() {
  if constexpr ((static_cast<unsigned>(M::Flags) & Eigen::DirectAccessBit) == 0 ||
                requires(const M& view) { view.rowIndices(); }) {
    return false;
  } else if constexpr (requires(const M& view) { view.nestedExpression(); }) {
    return has_storage<std::remove_cvref_t<decltype(std::declval<M>().nestedExpression())>>();
  } else {
    return true;
  }
}

/// The matrix itself if it has storage, or else its evaluation.
template <FeatureMatrix M>
decltype(auto) stored(const M& matrix) {
  if constexpr (has_storage<M>()) {
    return (matrix);
  } else {
    // Cell by cell, since a plain copy may ask a transposed indexed view for its `data()`.
    return typename M::PlainObject(matrix.unaryExpr([](typename M::Scalar cell) { return cell; }));
  }
}

/// The values of a series as doubles.
template <Series S>
Eigen::VectorXd to_vector(const S& series) {
  Eigen::VectorXd values(static_cast<Eigen::Index>(series.size()));
  for (decltype(series.size()) i = 0; i < series.size(); ++i) {
    values[static_cast<Eigen::Index>(i)] = static_cast<double>(series[i]);
  }
  return values;
}

/// The given rows of a matrix or vector. An empty one stays empty.
template <class M>
M pick_rows(const M& from, std::span<const Eigen::Index> rows) {
  M to(from.rows() == 0 ? 0 : std::ssize(rows), from.cols());
  for (Eigen::Index j = 0; j < to.cols(); ++j) {
    for (Eigen::Index i = 0; i < to.rows(); ++i) to(i, j) = from(rows.data()[i], j);
  }
  return to;
}

}  // namespace detail
}  // namespace coppice
