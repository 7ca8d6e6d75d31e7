// What a reader did to a table besides copying its cells.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace coppice {

/// `to_text`, which comes with the readers, puts one into words.
struct ReadWarning {
  enum class Cause : std::uint8_t {
    title,        ///< lines above the header were passed over
    empty_lines,  ///< in a table of one column, where they could be missing cells, were passed over
    totals,       ///< the last row of a table to predict looks like totals, and was kept
    row_labels,   ///< a first column without a name was left out
    unreadable,   ///< cells of text were read as missing
    unit_absent,  ///< numbers were read as if they had the unit of the training file
    respelled,    ///< cells were read as the category or class that they resemble
    unseen,       ///< cells hold a category or class that training never saw
  };

  Cause cause = Cause::title;
  std::size_t count = 0;  ///< of lines or cells
  std::string column{};   ///< empty for lines
  std::string example{};  ///< the first of them

  bool operator==(const ReadWarning&) const = default;
};

}  // namespace coppice
