// Puts a new table into the terms of a schema, matching columns and categories by name.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "coppice/data/checks.hpp"
#include "coppice/data/dataset.hpp"
#include "coppice/data/error.hpp"
#include "coppice/data/names.hpp"
#include "coppice/data/schema.hpp"

namespace coppice::detail {

/// The values of a table's column as a `wanted` column numbers them. An unknown category is
/// missing.
class AlignedColumn {
 public:
  /// Throws `DataError` if the two are of kinds that cannot be matched.
  AlignedColumn(const Column& given, const ColumnView& values, const Column& wanted)
      : values_(values) {
    if (wanted.is_categorical() && given.is_categorical()) {
      if (given.categories != wanted.categories) match_categories(given, wanted);
    } else if (wanted.is_categorical() && given.kind == Kind::numeric) {
      match_numbers(given, wanted);
    } else if (wanted.kind != given.kind) {
      check_all_missing(given, wanted);
    }
  }

  double operator[](Eigen::Index row) const {
    const double value = values_[row];
    if (std::isnan(value)) return missing;
    if (!by_index_.empty()) return by_index_[static_cast<std::size_t>(value)];
    return by_number_.empty() ? value : by_number_.at(value);
  }

 private:
  static double index_or_missing(const CategoryNames& names, std::string_view name) {
    const auto index = names.find(name);
    return index ? static_cast<double>(*index) : missing;
  }

  void match_categories(const Column& given, const Column& wanted) {
    const CategoryNames names(wanted.categories);
    for (const auto& name : given.categories) by_index_.push_back(index_or_missing(names, name));
  }

  /// A column of the categories "1", "2" and "more" looks numeric in a table that lacks "more".
  void match_numbers(const Column& given, const Column& wanted) {
    const CategoryNames names(wanted.categories);
    std::map<std::string, int> twins;
    for (const auto& name : wanted.categories) ++twins[plain_digits(name).value_or("")];
    for (Eigen::Index row = 0; row < values_.rows; ++row) {
      const double value = values_[row];
      if (std::isnan(value) || by_number_.contains(value)) continue;
      const std::string name = class_name(given, value);
      if (const auto digits = plain_digits(name); digits && twins[*digits] > 1) {
        fail<DataError>({"column \"", wanted.name, "\" is numeric, and ", name,
                         " could be more than one of its categories: read it for the tree"});
      }
      by_number_[value] = index_or_missing(names, name);
    }
  }

  void check_all_missing(const Column& given, const Column& wanted) const {
    constexpr std::array holds{"numbers", "categories", "dates", "times of day"};
    for (Eigen::Index row = 0; row < values_.rows; ++row) {
      if (std::isnan(values_[row])) continue;
      fail<DataError>(
          {"column \"", wanted.name, "\" holds ", holds.at(static_cast<std::size_t>(given.kind)),
           ", but the tree was trained on ", holds.at(static_cast<std::size_t>(wanted.kind))});
    }
  }

  ColumnView values_;
  std::vector<double> by_index_;
  std::map<double, double> by_number_;
};

/// The features of `data`, which it borrows, in the order and numbering of a schema. The target
/// counts too, since a table read with default options takes its last column for the target.
class Alignment {
 public:
  /// Only the features marked in `needed` must be present. Throws `DataError` for one that is not,
  /// or for whose missing cells rows were left out.
  Alignment(const Dataset& data, const Schema& schema, const std::vector<bool>& needed)
      : width_(std::ssize(schema.features)) {
    const ColumnNames given(data.schema());
    const ColumnNames trained(schema);
    for (std::size_t j = 0; j < needed.size(); ++j) {
      if (!needed[j]) continue;
      const auto found = given.find(schema.features[j].name, &trained);
      columns_.emplace_back(
          j, column_at(data, found.empty() ? given.size() : found.front(), schema.features[j]));
    }
  }

  /// Room for so many rows, with every cell missing.
  [[nodiscard]] Eigen::MatrixXd blank(Eigen::Index rows) const {
    Eigen::MatrixXd block(rows, width_);
    std::fill_n(block.data(), block.size(), missing);
    return block;
  }

  /// Writes the needed features of the rows from `first` on.
  void fill(Eigen::MatrixXd& block, Eigen::Index first) const {
    for (const auto& [j, column] : columns_) {
      for (Eigen::Index i = 0; i < block.rows(); ++i) block(i, j) = column[first + i];
    }
  }

 private:
  static AlignedColumn column_at(const Dataset& data, std::size_t place, const Column& wanted) {
    const auto& features = data.schema().features;
    if (place < features.size()) {
      return {features[place], column_of(data.features(), static_cast<Eigen::Index>(place)),
              wanted};
    }
    if (place > features.size() || !data.has_targets()) {
      fail<DataError>({"the table has no column \"", wanted.name, "\""});
    }
    if (data.rows_left_out() > 0) {
      fail<DataError>({"the feature \"", wanted.name, "\" was read as the target, which left out ",
                       data.rows_left_out(), " rows: read the table for the tree"});
    }
    return {data.schema().target, column_of(data.targets()), wanted};
  }

  Eigen::Index width_;
  std::vector<std::pair<Eigen::Index, AlignedColumn>> columns_;
};

/// All the rows at once. The features that are not `needed` come out missing.
inline Eigen::MatrixXd aligned_features(const Dataset& data, const Schema& schema,
                                        const std::vector<bool>& needed) {
  const Alignment alignment(data, schema, needed);
  Eigen::MatrixXd aligned = alignment.blank(data.rows());
  alignment.fill(aligned, 0);
  return aligned;
}

/// The targets of `data` in the numbering of `schema`; a category that it lacks comes out as NaN.
/// Throws `DataError` if there are class `labels` and no row has one of them.
inline Eigen::VectorXd aligned_targets(const Dataset& data, const Schema& schema,
                                       const std::vector<int>& labels = {}) {
  if (!data.has_targets()) {
    fail<DataError>({"the table has no target column \"", schema.target.name, "\""});
  }
  const Column& given = data.schema().target;
  const AlignedColumn column(given, column_of(data.targets()), schema.target);
  Eigen::VectorXd aligned(data.rows());
  for (Eigen::Index row = 0; row < data.rows(); ++row) aligned[row] = column[row];
  const auto is_known = [&](double label) {
    return !std::isnan(label) && std::binary_search(labels.begin(), labels.end(), label);
  };
  if (labels.empty() || data.rows() == 0 || std::any_of(aligned.begin(), aligned.end(), is_known)) {
    return aligned;
  }
  fail<DataError>({"column \"", given.name, "\" has none of the trained classes: it starts with \"",
                   class_name(given, data.targets()[0]), "\", and they with \"",
                   class_name(schema.target, labels.front()), "\""});
}

}  // namespace coppice::detail
