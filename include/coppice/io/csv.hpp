// Reads a comma-separated table with a header into a `Dataset`.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <filesystem>
#include <fstream>
#include <istream>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "coppice/data/dataset.hpp"
#include "coppice/io/table/guide.hpp"
#include "coppice/io/table/options.hpp"

namespace coppice {
namespace detail {

using TextRows = std::vector<std::vector<std::string>>;

inline TextRows text_rows(std::istream& in, char separator) {
  if (!in) fail<FileError>({"the table cannot be read"});
  TextRows rows;
  for (std::string line; std::getline(in, line);) {
    if (line.empty()) continue;
    std::istringstream fields(line + separator);
    rows.emplace_back();
    for (std::string field; std::getline(fields, field, separator);) rows.back().push_back(field);
    if (rows.back().size() != rows.front().size()) fail<FileError>({"ragged row ", rows.size()});
  }
  if (rows.empty()) fail<FileError>({"the table is empty"});
  return rows;
}

inline Column read_column(const TextRows& rows, const std::string& name, double* out) {
  const auto j = static_cast<std::size_t>(std::ranges::find(rows[0], name) - rows[0].begin());
  if (j == rows[0].size()) fail<FileError>({"the table has no column \"", name, "\""});
  Column column{.name = name};
  std::set<std::string> seen;
  for (std::size_t i = 1; i < rows.size(); ++i) {
    if (rows[i][j].empty() || rows[i][j] == "?") continue;
    if (!number_from(rows[i][j])) column.kind = Kind::categorical;
    seen.insert(rows[i][j]);
  }
  auto& names = column.categories;
  if (column.is_categorical()) names.assign(seen.begin(), seen.end());
  for (std::size_t i = 1; i < rows.size(); ++i, ++out) {
    const std::string& cell = rows[i][j];
    const auto index = static_cast<double>(std::ranges::lower_bound(names, cell) - names.begin());
    *out = !seen.contains(cell) ? missing : names.empty() ? *number_from(cell) : index;
  }
  return column;
}

inline Dataset read_columns(const TextRows& rows, const std::vector<std::string>& names,
                            const std::string& target) {
  Schema schema;
  Eigen::MatrixXd features(std::ssize(rows) - 1, std::ssize(names));
  Eigen::VectorXd targets(target.empty() ? 0 : features.rows());
  for (const auto& name : names) {
    double* out = features.data() + features.rows() * std::ssize(schema.features);
    schema.features.push_back(read_column(rows, name, out));
  }
  if (!target.empty()) schema.target = read_column(rows, target, targets.data());
  return {schema, features, targets};
}

}  // namespace detail

/// Reads a table to train on. Throws `FileError`.
inline Dataset read_csv(std::istream& in, const TableOptions& options = {}) {
  const auto rows = detail::text_rows(in, options.separator.value_or(','));
  auto names = rows[0];
  for (const auto& name : options.ignore) std::erase(names, name);
  const std::string target = options.target.empty() ? names.back() : options.target;
  std::erase(names, target);
  return detail::read_columns(rows, names, target);
}

/// Reads a table for a fitted tree: pass `to_predict(tree)` or `to_evaluate(tree)`.
inline Dataset read_csv(std::istream& in, const Guide& guide, const TableOptions& options = {}) {
  const Schema& schema = guide.tree().schema();
  std::vector<std::string> names;
  for (std::size_t j = 0; j < schema.features.size(); ++j) {
    if (guide.tree().tested_features()[j]) names.push_back(schema.features[j].name);
  }
  return detail::read_columns(detail::text_rows(in, options.separator.value_or(',')), names,
                              guide.needs_target() ? schema.target.name : "");
}

inline Dataset read_csv(const std::filesystem::path& path, const TableOptions& options = {}) {
  std::ifstream in(path);
  return read_csv(in, options);
}

inline Dataset read_csv(const std::filesystem::path& path, const Guide& guide,
                        const TableOptions& options = {}) {
  std::ifstream in(path);
  return read_csv(in, guide, options);
}

}  // namespace coppice
