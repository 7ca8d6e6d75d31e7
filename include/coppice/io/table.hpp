// Reads a table file in the format that its name shows.
#pragma once

#include <filesystem>

#include "coppice/io/arff.hpp"
#include "coppice/io/csv.hpp"

namespace coppice {
namespace detail::reading {

inline bool is_arff(const std::filesystem::path& path) {
  return same_word(path.extension().string(), ".arff");
}

}  // namespace detail::reading

/// `read_arff` for a name that ends in `.arff`, in any letter case, and `read_csv` for any other.
inline Dataset read_table(const std::filesystem::path& path, const TableOptions& options = {}) {
  return detail::reading::is_arff(path) ? read_arff(path, options) : read_csv(path, options);
}

/// The same for a fitted tree: pass `to_predict(tree)` or `to_evaluate(tree)`.
inline Dataset read_table(const std::filesystem::path& path, const Guide& guide,
                          const TableOptions& options = {}) {
  return detail::reading::is_arff(path) ? read_arff(path, guide, options)
                                        : read_csv(path, guide, options);
}

}  // namespace coppice
