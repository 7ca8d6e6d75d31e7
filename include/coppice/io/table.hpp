// Reads a table file in the format that its name shows.
#pragma once

#include <filesystem>

#include "coppice/io/csv.hpp"

namespace coppice {

/// Reads a table to train on.
inline Dataset read_table(const std::filesystem::path& path, const TableOptions& options = {}) {
  return read_csv(path, options);
}

/// Reads a table for a fitted tree: pass `to_predict(tree)` or `to_evaluate(tree)`.
inline Dataset read_table(const std::filesystem::path& path, const Guide& guide,
                          const TableOptions& options = {}) {
  return read_csv(path, guide, options);
}

}  // namespace coppice
