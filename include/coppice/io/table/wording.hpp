// Pieces of the readers' messages.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "coppice/io/table/characters.hpp"

namespace coppice::detail::reading {

/// Names a member of `TableOptions` and its flag: "the option skip_lines (--skip-lines)".
inline std::string the_option(std::string_view name) {
  std::string flag(name);
  std::replace(flag.begin(), flag.end(), '_', '-');
  return "the option " + std::string(name) + " (--" + flag + ")";
}

/// Text from a file, made fit for one line of a terminal: quoted, cut short, and with control
/// characters and malformed bytes written as \xNN.
inline std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 60;
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string shown = "\"";
  while (!text.empty() && shown.size() <= longest) {
    const auto byte = static_cast<unsigned char>(text.front());
    const std::size_t size = byte < ' ' || byte == 0x7F ? 0 : first_character(text).size;
    if (size == 0) shown += {'\\', 'x', hex[byte / 16], hex[byte % 16]};
    shown += text.substr(0, size);
    text.remove_prefix(std::max<std::size_t>(size, 1));
  }
  return shown + (text.empty() ? "\"" : "...\"");
}

}  // namespace coppice::detail::reading
