// How wide text is, and where to break it. The viewer picks the font, so widths are estimates that
// err on the wide side.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace coppice::detail {

/// The width in ems of the character that starts with `letter`; 0 for the later bytes of UTF-8.
inline double letter_width(char letter) {
  const auto byte = static_cast<unsigned char>(letter);
  const auto among = [&](std::string_view set) { return set.find(letter) != set.npos; };
  if (byte >= 0xf0) return 1.3;   // emoji
  if (byte >= 0xe0) return 1.05;  // Chinese, Japanese, Korean, symbols
  if (byte >= 0xc0) return 0.76;  // accented Latin, Greek, Cyrillic
  if (byte >= 0x80) return 0;
  if (among(" ijlI.,:;'|!")) return 0.33;
  if (among("frt-()/\\")) return 0.42;
  if (among("mwMW@%")) return 1;
  if (among("<>=+#&~^")) return 0.84;
  return letter >= 'A' && letter <= 'Z' ? 0.76 : 0.64;
}

/// In ems.
inline double text_width(std::string_view text) {
  double width = 0;
  for (const char letter : text) width += letter_width(letter);
  return width;
}

/// Text broken into lines.
using Lines = std::vector<std::string>;

inline double text_width(const Lines& lines) {
  double widest = 0;
  for (const std::string& line : lines) widest = std::max(widest, text_width(line));
  return widest;
}

/// How many bytes of `text` go on a line of `ems`: up to a space, or else to a whole character.
inline std::size_t line_length(std::string_view text, double ems) {
  std::size_t fitting = 0;
  for (double width = 0; fitting < text.size(); ++fitting) {
    width += letter_width(text[fitting]);
    if (width > ems) break;
  }
  if (fitting == text.size()) return fitting;
  const std::size_t space = text.rfind(' ', fitting);
  return space == std::string_view::npos || space < fitting / 4 ? fitting : space;
}

/// At most six lines, each with room for any number or date. An ellipsis marks what is left out.
inline Lines wrapped(std::string_view text) {
  constexpr double ems = 19;
  constexpr std::size_t most_lines = 6;
  Lines lines;
  do {
    text.remove_prefix(lines.emplace_back(text.substr(0, line_length(text, ems))).size());
    if (text.starts_with(' ')) text.remove_prefix(1);
  } while (!text.empty() && lines.size() < most_lines);
  if (!text.empty()) lines.back() += " ...";
  return lines;
}

}  // namespace coppice::detail
