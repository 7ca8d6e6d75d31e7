// One call of a reader: the text, the options, and what training settled if it is a later table.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/io/table/guide.hpp"
#include "coppice/io/table/numbers.hpp"
#include "coppice/io/table/options.hpp"
#include "coppice/io/table/source.hpp"
#include "coppice/io/table/wording.hpp"

namespace coppice::detail::reading {

class Request {
 public:
  Request(const TableText& table, const TableOptions& given, std::optional<Guide> later = {})
      : source(table), options(given), guide(std::move(later)) {
    check_option(given.first_year.value_or(0) >= 0 && given.first_year.value_or(0) <= 9900,
                 "first_year", given.first_year.value_or(0), "a year from 0 to 9900");
    if (guide) spellings_ = guide->schema().missing_spellings;
    for (const std::string& spelling : given.missing) {
      if (!is_utf8(spelling)) fail<OptionError>({the_option("missing"), " is not UTF-8 text"});
      if (!is_listed_missing(spelling)) spellings_.push_back(spelling);
    }
    for (const std::string& spelling : spellings_) {
      const double number = read_number(spelling, '.');
      if (number == read_number(spelling, ',')) numbers_.push_back(number);
    }
  }

  Source source;
  const TableOptions& options;
  std::optional<Guide> guide;

  [[nodiscard]] bool needs_target() const { return !guide || guide->needs_target(); }

  /// Those of training, and then those of the options.
  [[nodiscard]] const std::vector<std::string>& missing_spellings() const { return spellings_; }
  [[nodiscard]] bool is_listed_missing(std::string_view text) const {
    return std::find(spellings_.begin(), spellings_.end(), text) != spellings_.end();
  }
  /// So that `-999` is still missing after a program has made it `-999.0`.
  [[nodiscard]] bool is_listed_missing(double number) const {
    return std::find(numbers_.begin(), numbers_.end(), number) != numbers_.end();
  }
  /// Whether a CSV cell is missing in a column of any kind.
  [[nodiscard]] bool is_blank(std::string_view text) const {
    return text.empty() || text == "?" || (!spellings_.empty() && is_listed_missing(text));
  }

 private:
  std::vector<std::string> spellings_;
  std::vector<double> numbers_;
};

}  // namespace coppice::detail::reading
