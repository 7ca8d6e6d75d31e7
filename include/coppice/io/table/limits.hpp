// The largest tables that the readers accept. Past these they throw `FileError`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "coppice/data/classes.hpp"

namespace coppice::table_limits {

inline constexpr std::size_t field_bytes = std::size_t{16} << 20U;
inline constexpr std::size_t columns = 1'000'000;
inline constexpr std::size_t classes = detail::most_classes;
inline constexpr std::uint64_t cells = 4'000'000'000;  ///< rows times features
/// The same for a sparse file, which could ask for far more memory than its own size.
inline constexpr std::uint64_t sparse_cells = 250'000'000;

}  // namespace coppice::table_limits
