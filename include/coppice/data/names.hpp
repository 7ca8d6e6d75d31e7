// The one way in which columns and categories are found by name, in a file or in a `Dataset`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coppice/data/characters.hpp"
#include "coppice/data/schema.hpp"

namespace coppice::detail {

/// The names of a table's columns, by position. An empty name marks a place that is no column.
class ColumnNames {
 public:
  explicit ColumnNames(std::vector<std::string> names) : names_(std::move(names)) {
    for (std::size_t j = 0; j < names_.size(); ++j) any_case_[lower_case(names_[j])].push_back(j);
  }

  /// The features, and then the target.
  explicit ColumnNames(const Schema& schema) : ColumnNames(names_in(schema)) {}

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] const std::string& operator[](std::size_t j) const { return names_[j]; }

  /// The columns of exactly this name, or else the one that differs only in letter case, unless
  /// its name is itself among those `wanted`.
  [[nodiscard]] std::vector<std::size_t> find(const std::string& name,
                                              const ColumnNames* wanted = nullptr) const {
    std::vector<std::size_t> found = exactly(name);
    const auto alike = any_case_.find(lower_case(name));
    if (!found.empty() || alike == any_case_.end() || alike->second.size() > 1) return found;
    const bool taken = wanted != nullptr && !wanted->exactly(names_[alike->second[0]]).empty();
    return taken ? found : alike->second;
  }

 private:
  static std::vector<std::string> names_in(const Schema& schema) {
    std::vector<std::string> names;
    names.reserve(schema.features.size() + 1);
    for (const Column& column : schema.features) names.push_back(column.name);
    names.push_back(schema.target.name);
    return names;
  }

  [[nodiscard]] std::vector<std::size_t> exactly(const std::string& name) const {
    const auto alike = any_case_.find(lower_case(name));
    if (alike == any_case_.end()) return {};
    std::vector<std::size_t> found = alike->second;
    std::erase_if(found, [&](std::size_t j) { return names_[j] != name; });
    return found;
  }

  std::vector<std::string> names_;
  std::map<std::string, std::vector<std::size_t>> any_case_;
};

/// A text without what people and programs vary as they spell one category: the case of A to Z,
/// full-width forms, a final period, and whether an accent is a character of its own.
class FoldedText {
 public:
  explicit FoldedText(std::string_view text) {
    constexpr char32_t full_width_offset = 0xFEE0;
    while (!text.empty()) {
      const Character character = first_character(text);
      text.remove_prefix(std::max<std::size_t>(character.size, 1));
      const bool full_width = character.code >= 0xFF01 && character.code <= 0xFF5E;
      add(character.code - (full_width ? full_width_offset : 0));
    }
    if (outline_.ends_with('.')) outline_.pop_back();
  }

  /// Equal for texts that look alike: their letters, with one sign for all that have an accent.
  [[nodiscard]] const std::u32string& outline() const { return outline_; }

  /// Single letters, such as `a` and `A`, differ on purpose.
  [[nodiscard]] bool looks_like(const FoldedText& other) const {
    const auto may_be_same = [](const std::u32string& a, const std::u32string& b) {
      return a == b || (a.size() == 1) != (b.size() == 1);
    };
    return outline_.size() > 1 && outline_ == other.outline_ &&
           std::equal(accented_.begin(), accented_.end(), other.accented_.begin(),
                      other.accented_.end(), may_be_same);
  }

 private:
  static constexpr char32_t accented_sign = 0x300;

  static bool has_accent(char32_t code) {
    constexpr std::u32string_view greek_and_cyrillic =
        U"\u03AC\u03AD\u03AE\u03AF\u03CC\u03CD\u03CE\u0419\u0439\u0401\u0451\u0457";
    return (code >= 0xC0 && code <= 0x24F) || (code >= 0x1E00 && code <= 0x1FFF) ||
           greek_and_cyrillic.find(code) != std::u32string_view::npos;
  }

  void add(char32_t code) {
    if (code >= 0x300 && code <= 0x36F && !outline_.empty()) {
      if (outline_.back() != accented_sign || accented_.empty()) {
        accented_.emplace_back(1, std::exchange(outline_.back(), accented_sign));
      }
      accented_.back() += code;
    } else if (has_accent(code)) {
      outline_ += accented_sign;
      accented_.emplace_back(1, code);
    } else {
      outline_ += code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    }
  }

  std::u32string outline_;
  std::vector<std::u32string> accented_;  ///< each as one character, or as a letter and its marks
};

/// Digits without the zeros that leave their number as it is: `2134` for `02134.0`. None for text
/// that is no plain decimal number.
inline std::optional<std::string> plain_digits(std::string_view text) {
  const std::string_view sign = text.substr(0, text.starts_with('-') ? 1 : 0);
  text.remove_prefix(sign.size());
  const std::size_t point = std::min(text.find('.'), text.size());
  std::string_view whole = text.substr(0, point);
  std::string_view fraction = text.substr(std::min(point + 1, text.size()));
  const auto all_digits = [](auto part) { return std::all_of(part.begin(), part.end(), is_digit); };
  if ((whole.empty() && fraction.empty()) || !all_digits(whole) || !all_digits(fraction)) return {};
  while (whole.starts_with('0')) whole.remove_prefix(1);
  while (fraction.ends_with('0')) fraction.remove_suffix(1);
  return std::string(sign).append(whole).append(".").append(fraction);
}

/// Finds a trained category in the spelling that a later table gives it: `Basic` for `basic`, or
/// `2134` for `02134`.
class CategoryNames {
 public:
  /// Borrows the `categories`.
  explicit CategoryNames(const std::vector<std::string>& categories) : categories_(&categories) {
    for (std::size_t i = 0; i < categories.size(); ++i) groups_[key(categories[i])].push_back(i);
  }

  /// The category of exactly this name, or else the only one that looks like it or spells the same
  /// number.
  [[nodiscard]] std::optional<std::size_t> find(std::string_view text) const {
    const auto group = groups_.find(key(text));
    if (group == groups_.end()) return std::nullopt;
    std::vector<std::size_t> alike;
    for (const std::size_t i : group->second) {
      const std::string& name = (*categories_)[i];
      if (name == text) return i;
      if (plain_digits(text) || FoldedText(text).looks_like(FoldedText(name))) alike.push_back(i);
    }
    return alike.size() == 1 ? std::optional(alike.front()) : std::nullopt;
  }

 private:
  static std::u32string key(std::string_view text) {
    const auto digits = plain_digits(text);
    return digits ? U'\0' + std::u32string(digits->begin(), digits->end())
                  : FoldedText(text).outline();
  }

  const std::vector<std::string>* categories_;
  std::map<std::u32string, std::vector<std::size_t>> groups_;
};

}  // namespace coppice::detail
