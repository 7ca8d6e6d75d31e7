// Numbers with something written beside them: `12 kg`, `-$5`, `45%`, `(3)`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "coppice/io/table/numbers.hpp"
#include "coppice/io/table/scanning.hpp"

namespace coppice::detail::reading {

struct Measure {
  std::string number;  ///< with its sign; empty if the text is no measure
  std::string form;    ///< the text with 0 in place of the number, and no spaces: `0kg`, `$0`
};

/// Splits `text` around its one number. Letters before the number make it a code, such as `A11`.
inline Measure as_measure(std::string_view text) {
  std::string_view rest = text;
  bool negative = take(rest, "-") || take(rest, minus_sign);
  const std::string_view before = take_while(rest, [](char c) {
    return !is_digit(c) && !is_letter(c) && c != '-' && c != '.' && c != ',';
  });
  negative = negative || take(rest, "-");
  const std::size_t size = rest.find_last_of("0123456789") + 1;
  const std::string_view digits = rest.substr(0, size);
  if (!is_number(digits)) return {"", std::string(text)};
  return {(negative ? "-" : "") + std::string(digits),
          std::string(trimmed(before)) + '0' + std::string(trimmed(rest.substr(size)))};
}

/// Whether what stands beside the number is a unit, and not a sign or a bound that changes it.
inline bool has_unit(const Measure& measure) {
  return !measure.number.empty() && measure.form.find_first_of("()<>=+-") == std::string::npos;
}

}  // namespace coppice::detail::reading
