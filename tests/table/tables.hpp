// Reads tables from text, and writes datasets in a form that is easy to state in a test.
#pragma once

#include <cmath>
#include <cstddef>
#include <sstream>
#include <string>

#include "coppice/data/number_text.hpp"
#include "coppice/io/table.hpp"
#include "support/catch.hpp"

namespace tables {

template <class... Options>
coppice::Dataset csv_for(const std::string& text, const Options&... options) {
  std::istringstream in(text);
  return coppice::read_csv(in, options...);
}

inline coppice::Dataset csv(const std::string& text, const coppice::TableOptions& options = {}) {
  return csv_for(text, options);
}

inline coppice::Dataset arff(const std::string& text, const coppice::TableOptions& options = {}) {
  std::istringstream in(text);
  return coppice::read_arff(in, options);
}

/// `name: 1.5 ? 2` for numbers, `name: [a] ?` for categories and `name: @86400` for dates and
/// times.
inline std::string shown(const coppice::Column& column, const Eigen::VectorXd& values) {
  std::string text = column.name + ':';
  for (const double value : values) {
    if (std::isnan(value)) {
      text += " ?";
    } else if (column.is_categorical()) {
      text += " [" + column.categories.at(static_cast<std::size_t>(value)) + ']';
    } else {
      text += coppice::detail::message({column.kind == coppice::Kind::numeric ? " " : " @", value});
    }
  }
  return text;
}

inline std::string feature(const coppice::Dataset& data, Eigen::Index j) {
  return shown(data.schema().features.at(static_cast<std::size_t>(j)), data.features().col(j));
}

/// Every feature, then the target.
inline std::string shown(const coppice::Dataset& data) {
  std::string text;
  for (Eigen::Index j = 0; j < data.features().cols(); ++j) text += feature(data, j) + "; ";
  return text + shown(data.schema().target, data.targets());
}

/// A table with the given cells, which bars separate, in a column `v`.
inline std::string column_of(const std::string& cells, char separator = '\t') {
  std::string text = std::string("v") + separator + "y\n";
  std::istringstream in(cells);
  for (std::string cell; std::getline(in, cell, '|');) text += cell + separator + "p\n";
  return text;
}

/// What the cells read as.
inline std::string cells(const std::string& written, coppice::TableOptions options = {}) {
  options.header = true;
  return feature(csv(column_of(written), options), 0).substr(3);
}

/// A line for each warning.
inline std::string warnings(const coppice::Dataset& data) {
  std::string text;
  for (const auto& warning : data.warnings()) text += to_text(warning) + '\n';
  return text;
}

/// The message of the `E` that `read` throws; empty if it throws none.
template <class E = coppice::FileError, class Read>
std::string refusal(const Read& read) {
  try {
    read();
  } catch (const E& error) {
    return error.what();
  }
  return "";
}

template <class E = coppice::FileError>
std::string csv_refusal(const std::string& text, const coppice::TableOptions& options = {}) {
  return refusal<E>([&] { csv(text, options); });
}

inline std::string cells_refusal(const std::string& written,
                                 const coppice::TableOptions& options = {}) {
  return refusal([&] { cells(written, options); });
}

}  // namespace tables
