// Questions about characters, answered the same in every locale.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace coppice::detail::reading {

inline char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

// Objects, so that the algorithms that are handed them inline them.
inline constexpr auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
inline constexpr auto is_letter = [](char c) { return lower(c) >= 'a' && lower(c) <= 'z'; };
inline constexpr auto is_space = [](char c) { return c == ' ' || c == '\t'; };
inline constexpr auto is_line_end = [](char c) { return c == '\n' || c == '\r'; };

inline std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lower(c);
  return result;
}

/// Equality that overlooks the case of the letters A to Z.
inline bool same_word(std::string_view a, std::string_view b) {
  return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin(),
                                            [](char x, char y) { return lower(x) == lower(y); });
}

/// Removes `prefix` from the front of `text` if it is there, and says whether it was.
inline bool take(std::string_view& text, std::string_view prefix) {
  if (!same_word(text.substr(0, prefix.size()), prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

/// Removes the leading characters that satisfy `test`, and returns them.
template <class Test>
std::string_view take_while(std::string_view& text, const Test& test) {
  std::size_t count = 0;
  while (count < text.size() && test(text[count])) ++count;
  const std::string_view taken = text.substr(0, count);
  text.remove_prefix(count);
  return taken;
}

/// Removes the first line of `text` with its line end (LF, CRLF or CR), and returns it without.
inline std::string_view take_line(std::string_view& text) {
  const std::string_view line = take_while(text, [](char c) { return !is_line_end(c); });
  take(text, "\r");
  take(text, "\n");
  return line;
}

inline constexpr std::string_view no_break_space = "\xC2\xA0";

/// `text` without the spaces, tabs and no-break spaces at its ends.
inline std::string_view trimmed(std::string_view text) {
  while (take(text, " ") || take(text, "\t") || take(text, no_break_space)) continue;
  while (!text.empty() && (is_space(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_space(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

struct Character {
  char32_t code = 0;
  std::size_t size = 0;  ///< in bytes; 0 if it is NUL or malformed (RFC 3629)
};

/// The UTF-8 character that starts `text`, which is not empty.
inline Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, lead == 0 ? 0U : 1U};
  const std::size_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return {};
  char32_t code = lead & (0x7FU >> size);
  for (const char next : text.substr(1, size - 1)) {
    if ((static_cast<unsigned char>(next) & 0xC0U) != 0x80) return {};
    code = code << 6U | (static_cast<unsigned char>(next) & 0x3FU);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return overlong || surrogate || code > 0x10FFFF ? Character{} : Character{code, size};
}

inline bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    const std::size_t size = first_character(text).size;
    if (size == 0) return false;
    text.remove_prefix(size);
  }
  return true;
}

}  // namespace coppice::detail::reading
