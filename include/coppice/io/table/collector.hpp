// Gathers the cells of a file, row by row, straight into the storage of a `Dataset`.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <new>
#include <string>
#include <utility>
#include <vector>

#include "coppice/data/dataset.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/io/table/column_coder.hpp"
#include "coppice/io/table/column_plan.hpp"
#include "coppice/io/table/identifiers.hpp"
#include "coppice/io/table/limits.hpp"
#include "coppice/io/table/request.hpp"

namespace coppice::detail::reading {

/// Shortens `matrix` without the second copy that `conservativeResize` would hold of columns: a
/// `resize` to the same size keeps the storage, and a single row shrinks in place.
inline void keep_top_rows(Eigen::MatrixXd& matrix, Eigen::Index rows) {
  const Eigen::Index columns = matrix.cols();
  if (rows == matrix.rows()) return;
  for (Eigen::Index j = 1; j < columns && !Eigen::MatrixXd::IsRowMajor; ++j) {
    const double* column = matrix.data() + j * matrix.rows();
    std::copy(column, column + rows, matrix.data() + j * rows);
  }
  matrix.resize(matrix.size() == 0 ? 0 : 1, matrix.size());
  if (matrix.size() > 0) matrix.conservativeResize(1, rows * columns);
  matrix.resize(rows, columns);
}

/// Takes each full block of rows but the last, if a table is not to be held whole.
using BlockSink = std::function<void(const Dataset&)>;

/// What the rows of a file are like, before they are read.
struct RowsAhead {
  std::size_t count = 0;  ///< at most, of those with a target
  std::uint64_t most_cells = table_limits::cells;
  std::optional<char> separator{};
  std::vector<ReadWarning> warnings{};
};

class Collector {
 public:
  /// Borrows all but `ahead`.
  Collector(const Request& request, const std::vector<ColumnPlan>& plans, RowsAhead ahead,
            const BlockSink& sink)
      : request_(&request), sink_(&sink), ahead_(std::move(ahead)), has_target_(has_target(plans)) {
    constexpr std::size_t block_cells = std::size_t{1} << 19U;
    for (const ColumnPlan& plan : plans) {
      coders_.emplace_back(request, plan);
      width_ += plan.role == Role::feature ? 1 : 0;
    }
    if (sink) ahead_.count = std::min(ahead_.count, block_cells / (width_ + 1) + 1);
    allocate();
  }

  /// Adds the row that starts at `row` in the source, or counts it if it has no target.
  /// `value_of(coder)` gives its value in each column.
  template <class ValueOf>
  bool add_row(const char* row, const ValueOf& value_of) {
    if (*sink_ && rows_ == features_.rows()) {
      (*sink_)(take_block());
      allocate();
    }
    Eigen::Index j = 0;
    for (ColumnCoder& coder : coders_) {
      const double value = value_of(coder);
      const Role role = coder.plan().role;
      if (role == Role::feature) {
        features_(rows_, j++) = value;
      } else if (role == Role::target && std::isnan(value)) {
        ++left_out_;
        return false;
      } else {
        check(role, value, {row, coder.plan().column.name});
        (role == Role::target ? targets_ : weights_)[rows_] = value;
      }
    }
    ++rows_;
    ++all_rows_;
    return true;
  }

  /// Multiplies the weight of the row just added.
  void weigh(double factor, const char* row) {
    check(Role::weight, factor, {row});
    if (weights_.size() == 0) weights_.setOnes(features_.rows());
    weights_[rows_ - 1] *= factor;
    check(Role::weight, weights_[rows_ - 1], {row});
  }

  /// The table, or its last block. Throws `FileError` if a target is needed and no row has one.
  [[nodiscard]] Dataset finish() && {
    if (all_rows_ > 0 || !has_target_) return take_block();
    if (left_out_ == 0) request_->source.refuse({}, {"there are no rows of data"});
    request_->source.refuse(
        {nullptr, coders_.front().plan().column.name},
        {"no row has a target; choose another column with ", the_option("target")});
  }

 private:
  void allocate() {
    const auto refuse = [&](const std::string& cause) {
      const double gigabytes =
          8e-9 * static_cast<double>(ahead_.count) * static_cast<double>(width_);
      request_->source.refuse({}, {ahead_.count, " rows of ", width_, " features would take ",
                                   std::ceil(gigabytes), " GB, ", cause});
    };
    if (width_ > 0 && ahead_.count > ahead_.most_cells / width_) {
      refuse(message({"expected at most ", ahead_.most_cells, " cells"}));
    }
    try {
      features_.resize(static_cast<Eigen::Index>(ahead_.count), static_cast<Eigen::Index>(width_));
    } catch (const std::bad_alloc&) {
      refuse("which is more memory than there is");
    }
    targets_.resize(has_target_ ? features_.rows() : 0);
    const bool weighed = !coders_.empty() && coders_.back().plan().role == Role::weight;
    weights_.resize(weighed ? features_.rows() : 0);
  }

  void check(Role role, double value, const Place& place) const {
    if (std::isfinite(value) && (role == Role::target || value >= 0)) return;
    const std::string found = std::isnan(value) ? "missing" : number_text(value);
    request_->source.refuse(place,
                            {role == Role::target ? "the target is " : "the weight is ", found,
                             ", expected a finite value", role == Role::target ? "" : " >= 0"});
  }

  template <class Matrix>
  Column finish_column(ColumnCoder& coder, Matrix& values, Eigen::Index j) const {
    return coder.finish([&](const std::vector<std::uint32_t>& numbers) {
      for (Eigen::Index i = 0; i < rows_; ++i) {
        if (!std::isnan(values(i, j))) {
          values(i, j) = numbers[static_cast<std::size_t>(values(i, j))];
        }
      }
    });
  }

  Dataset take_block() {
    keep_top_rows(features_, rows_);
    targets_.conservativeResize(std::min(targets_.size(), rows_));
    weights_.conservativeResize(std::min(weights_.size(), rows_));
    Schema schema{{}, {}, request_->missing_spellings(), ahead_.separator};
    if (request_->guide) schema.target = request_->guide->schema().target;
    std::vector<ReadWarning> warnings = ahead_.warnings;
    for (ColumnCoder& coder : coders_) {
      if (coder.plan().role == Role::target) schema.target = finish_column(coder, targets_, 0);
      if (coder.plan().role == Role::feature) {
        schema.features.push_back(finish_column(coder, features_, std::ssize(schema.features)));
      }
      coder.add_warnings(warnings);
    }
    if (!request_->guide) mark_identifiers(schema.features, features_, left_out_);
    rows_ = 0;
    return {std::move(schema), std::move(features_), std::move(targets_), std::move(weights_),
            left_out_,         std::move(warnings)};
  }

  const Request* request_;
  const BlockSink* sink_;
  RowsAhead ahead_;
  bool has_target_;
  std::vector<ColumnCoder> coders_;
  std::size_t width_ = 0;
  Eigen::MatrixXd features_;
  Eigen::VectorXd targets_;
  Eigen::VectorXd weights_;
  Eigen::Index rows_ = 0;  // in this block
  std::size_t all_rows_ = 0;
  std::size_t left_out_ = 0;
};

}  // namespace coppice::detail::reading
