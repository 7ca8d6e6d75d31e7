// The fuzz target of `read_csv`.
#include "coppice/io/csv.hpp"

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "fuzz/tables.hpp"

namespace {

/// Each choice comes twice: once with the place of the header given.
std::vector<coppice::TableOptions> csv_options() {
  auto options = column_options();
  options.insert(options.end(), {{.separator = ' '},
                                 {.separator = ';', .decimal = ','},
                                 {.decimal = '.', .date_order = coppice::DateOrder::day_first},
                                 {.date_order = coppice::DateOrder::month_first},
                                 {.date_order = coppice::DateOrder::year_first, .first_year = 1930},
                                 {.header = true},
                                 {.header = false},
                                 {.skip_lines = 1},
                                 {.skip_footer = 1}});
  for (coppice::TableOptions fixed : std::vector(options)) {
    fixed.header = fixed.header.value_or(true);
    fixed.skip_lines = fixed.skip_lines.value_or(0);
    options.push_back(fixed);
  }
  return options;
}

}  // namespace

// The length picks the options, so that every input is also a plain file.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto choices = csv_options();
  const coppice::TableOptions& options = choices[size % choices.size()];
  const std::string text(bytes, bytes + size);
  const auto read = [](auto&... arguments) { return coppice::read_csv(arguments...); };
  const auto data = checked_table(read, text, options);
  // Left to itself, a reader with a tree finds the header by other clues than one without.
  if (data && options.header && options.skip_lines) {
    check_same_for_its_tree(read, text, options, *data);
  }
  return 0;
}
