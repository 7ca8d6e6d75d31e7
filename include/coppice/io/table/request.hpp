// One call of a reader: the text, the options, and the tree if there is one.
#pragma once

#include <optional>

#include "coppice/data/error.hpp"
#include "coppice/io/table/guide.hpp"
#include "coppice/io/table/options.hpp"
#include "coppice/io/table/source.hpp"
#include "coppice/io/table/wording.hpp"

namespace coppice::detail::reading {

struct Request {
  const Source& source;
  const TableOptions& options;
  std::optional<Guide> guide{};

  [[nodiscard]] bool needs_target() const { return !guide || guide->needs_target(); }
};

/// Throws `OptionError` for marks that no file could use.
inline void check_marks(const TableOptions& options) {
  const char decimal = options.decimal.value_or('.');
  if (decimal != '.' && decimal != ',') {
    fail<OptionError>(
        {the_option("decimal"), " is ", in_quotes({&decimal, 1}), ", expected a point or a comma"});
  }
  const char separator = options.separator.value_or(',');
  if (separator == '"' || is_line_end(separator) || !is_utf8({&separator, 1})) {
    fail<OptionError>({the_option("separator"), " is ", in_quotes({&separator, 1}),
                       ", expected an ASCII character other than a quote or a line end"});
  }
}

}  // namespace coppice::detail::reading
