// Puts a new table into the terms of a schema, matching columns and categories by name.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <string_view>
#include <vector>

#include "coppice/data/dataset.hpp"
#include "coppice/data/error.hpp"
#include "coppice/data/number_text.hpp"
#include "coppice/data/schema.hpp"

namespace coppice::detail {

/// A column of a table, with its values.
struct ColumnValues {
  const Column* column;
  const double* values;
  Eigen::Index rows;
};

template <class Key>
double index_or_missing(const std::map<Key, double>& indices, const Key& key) {
  const auto found = indices.find(key);
  return found == indices.end() ? missing : found->second;
}

inline void match_categories(const ColumnValues& from, const Column& wanted, double* out) {
  std::map<std::string_view, double> indices;
  for (const auto& name : wanted.categories) indices.emplace(name, indices.size());
  std::vector<double> renumbered;
  renumbered.reserve(from.column->categories.size());
  for (const std::string_view name : from.column->categories) {
    renumbered.push_back(index_or_missing(indices, name));
  }
  std::transform(from.values, from.values + from.rows, out, [&](double value) {
    return std::isnan(value) ? missing : renumbered[static_cast<std::size_t>(value)];
  });
}

/// A column of the categories "1", "2" and "more" looks numeric in a table that lacks "more".
inline void match_numbers_to_categories(const ColumnValues& from, const Column& wanted,
                                        double* out) {
  std::map<double, double> indices;
  for (std::size_t i = 0; i < wanted.categories.size(); ++i) {
    const auto number = number_from(wanted.categories[i]);
    if (!number || std::isnan(*number) || indices.emplace(*number, i).second) continue;
    fail<DataError>({"column \"", wanted.name, "\" is numeric, and ", *number,
                     " could be more than one of its categories: read it with the tree's schema"});
  }
  std::transform(from.values, from.values + from.rows, out, [&](double value) {
    return std::isnan(value) ? missing : index_or_missing(indices, value);
  });
}

/// Writes the values of `from` as `wanted` numbers them. An unknown category becomes missing.
inline void align_column(const ColumnValues& from, const Column& wanted, double* out) {
  const Kind kind = from.column->kind;
  const double* end = from.values + from.rows;
  if (wanted.is_categorical() && kind == Kind::categorical) {
    match_categories(from, wanted, out);
  } else if (wanted.is_categorical() && kind == Kind::numeric) {
    match_numbers_to_categories(from, wanted, out);
  } else if (wanted.kind == kind ||
             std::all_of(from.values, end, [](double value) { return std::isnan(value); })) {
    std::copy(from.values, end, out);
  } else {
    const auto holds = [](Kind held) {
      return held == Kind::numeric ? "numbers" : held == Kind::date ? "dates" : "categories";
    };
    fail<DataError>({"column \"", wanted.name, "\" holds ", holds(kind),
                     ", but the tree was trained on ", holds(wanted.kind)});
  }
}

/// The columns of a table by name. The target counts too, since a table read with default options
/// takes its last column for the target.
class ColumnIndex {
 public:
  explicit ColumnIndex(const Dataset& data) : data_(&data) {
    const double* values = data.features().data();
    for (const Column& column : data.schema().features) {
      columns_.emplace(column.name, ColumnValues{&column, values, data.rows()});
      values += data.rows();
    }
    const Column& target = data.schema().target;
    if (data.has_targets()) {
      columns_.emplace(target.name, ColumnValues{&target, data.targets().data(), data.rows()});
    }
  }

  /// Throws `DataError` if the feature is absent, or if rows were dropped for its gaps.
  [[nodiscard]] const ColumnValues& feature(std::string_view name) const {
    const auto found = columns_.find(name);
    if (found == columns_.end()) fail<DataError>({"the table has no column \"", name, "\""});
    if (found->second.column == &data_->schema().target && data_->rows_left_out() > 0) {
      fail<DataError>({"the feature \"", name, "\" was read as the target, which left out ",
                       data_->rows_left_out(), " rows: read the table with the tree's schema"});
    }
    return found->second;
  }

 private:
  const Dataset* data_;
  std::map<std::string_view, ColumnValues> columns_;
};

/// The features of `data` in the order and numbering of `schema`. Only those marked in `needed`
/// must be present; the others come out missing.
inline Eigen::MatrixXd aligned_features(const Dataset& data, const Schema& schema,
                                        const std::vector<bool>& needed) {
  const ColumnIndex index(data);
  Eigen::MatrixXd aligned(data.rows(), std::ssize(schema.features));
  double* out = aligned.data();
  for (std::size_t j = 0; j < schema.features.size(); ++j, out += data.rows()) {
    const Column& wanted = schema.features[j];
    if (needed[j]) {
      align_column(index.feature(wanted.name), wanted, out);
    } else {
      std::fill_n(out, data.rows(), missing);
    }
  }
  return aligned;
}

/// The targets of `data` in the numbering of `schema`; a class that it lacks comes out as NaN.
inline Eigen::VectorXd aligned_targets(const Dataset& data, const Schema& schema) {
  if (!data.has_targets()) {
    fail<DataError>({"the table has no target column \"", schema.target.name, "\""});
  }
  Eigen::VectorXd aligned(data.rows());
  align_column({&data.schema().target, data.targets().data(), data.rows()}, schema.target,
               aligned.data());
  return aligned;
}

}  // namespace coppice::detail
