// Numbers as text, the same in every locale.
#pragma once

#include <array>
#include <charconv>
#include <string>

#include "coppice/data/compiler.hpp"

namespace coppice::detail {

/// The shortest text that reads back as exactly `value`.
template <class Number>
std::string number_text(Number value) {
  std::array<char, 32> digits{};
  return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr};
}

}  // namespace coppice::detail
