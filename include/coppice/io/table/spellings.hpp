// Texts that differ as bytes and yet probably name one category.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "coppice/io/table/characters.hpp"
#include "coppice/io/table/numbers.hpp"

namespace coppice::detail::reading {

/// The characters of UTF-8 `text`, with letter case, full-width forms and a final period removed.
inline std::u32string folded(std::string_view text) {
  constexpr char32_t full_width_offset = 0xFEE0;
  std::u32string codes;
  while (!text.empty()) {
    const Character character = first_character(text);
    const bool full_width = character.code >= 0xFF01 && character.code <= 0xFF5E;
    const char32_t code = character.code - (full_width ? full_width_offset : 0);
    codes += code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    text.remove_prefix(std::max<std::size_t>(character.size, 1));
  }
  if (codes.ends_with('.')) codes.pop_back();
  return codes;
}

/// Whether two folded texts are equal, but that one may have a letter and a combining accent where
/// the other has an accented letter. Single letters, such as `a` and `A`, differ on purpose.
inline bool look_alike(std::u32string_view a, std::u32string_view b) {
  const auto take_letter = [](std::u32string_view& text) {
    std::size_t size = 1;
    while (size < text.size() && text[size] >= 0x300 && text[size] <= 0x36F) ++size;
    const std::u32string_view letter = text.substr(0, size);
    text.remove_prefix(size);
    return letter;
  };
  const auto may_compose = [](std::u32string_view parts, std::u32string_view whole) {
    return parts.size() > 1 && whole.size() == 1 && whole.front() >= 0xC0;
  };
  std::size_t letters = 0;
  for (; !a.empty() && !b.empty(); ++letters) {
    const auto x = take_letter(a);
    const auto y = take_letter(b);
    if (x != y && !may_compose(x, y) && !may_compose(y, x)) return false;
  }
  return a.empty() && b.empty() && letters > 1;
}

/// Finds a tree's category in the spelling that another program gave it on the way: `1.0` for `1`,
/// or `True` for `TRUE`.
class Respellings {
 public:
  Respellings() = default;
  explicit Respellings(const std::vector<std::string>& categories) {
    for (std::size_t i = 0; i < categories.size(); ++i) {
      const auto meaning = meaning_of(categories[i]);
      if (meaning && !indices_.emplace(*meaning, i).second) indices_[*meaning] = std::nullopt;
    }
  }

  /// None unless exactly one category means the same as `text`.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view text) const {
    const auto meaning = indices_.empty() ? std::nullopt : meaning_of(text);
    const auto found = meaning ? indices_.find(*meaning) : indices_.end();
    return found == indices_.end() ? std::nullopt : found->second;
  }

 private:
  static std::optional<std::string> meaning_of(std::string_view text) {
    if (same_word(text, "true") || same_word(text, "false")) return lower(text);
    // Only added zeros count: `007` and `1e3` are codes of their own.
    const std::size_t point = std::min(text.find('.'), text.size());
    const std::string_view whole = text.substr(0, point);
    const bool only_zeros = text.find_first_not_of('0', point + 1) == std::string_view::npos;
    if (only_zeros && !std::isnan(read_number(whole, '.'))) return std::string(whole);
    return std::nullopt;
  }

  std::map<std::string, std::optional<std::size_t>> indices_;
};

}  // namespace coppice::detail::reading
