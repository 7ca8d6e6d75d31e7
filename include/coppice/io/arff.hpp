// Reads ARFF files, Weka's format: dense or sparse rows, with or without weights.
#pragma once

#include <filesystem>
#include <istream>

#include "coppice/data/dataset.hpp"
#include "coppice/io/table/arff_reader.hpp"
#include "coppice/io/table/guide.hpp"
#include "coppice/io/table/options.hpp"
#include "coppice/io/table/text.hpp"

namespace coppice {

/// Reads a table to train on. Nominal attributes keep their declared categories in their declared
/// order; string attributes become categories in byte order. Rows without a target are left out and
/// counted. Throws `FileError` for a file that is unreadable or broken, naming the line, and
/// `OptionError` for options that do not fit the file or each other.
inline Dataset read_arff(const std::filesystem::path& path, const TableOptions& options = {}) {
  return detail::reading::ArffReader({TableText(path), options}).read();
}

/// The same from the rest of a stream.
inline Dataset read_arff(std::istream& in, const TableOptions& options = {}) {
  return detail::reading::ArffReader({TableText(in), options}).read();
}

/// Reads a later table: pass `to_predict`, `to_evaluate` or `to_validate`. Throws
/// `FileError` naming a column that the tree needs and the file lacks.
inline Dataset read_arff(const std::filesystem::path& path, const Guide& guide,
                         const TableOptions& options = {}) {
  return detail::reading::ArffReader({TableText(path), options, guide}).read();
}

/// The same from the rest of a stream.
inline Dataset read_arff(std::istream& in, const Guide& guide, const TableOptions& options = {}) {
  return detail::reading::ArffReader({TableText(in), options, guide}).read();
}

}  // namespace coppice
