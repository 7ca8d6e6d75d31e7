// Numbers the distinct texts of a column.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace coppice::detail::reading {

/// An open-addressed table of indices: one lookup per cell, and 8 to 16 bytes per category on top
/// of its text, which matters for a column of identifiers (see bench/io).
class Dictionary {
 public:
  Dictionary() = default;
  explicit Dictionary(const std::vector<std::string>& words) {
    for (const std::string& word : words) add(word);
  }

  [[nodiscard]] std::size_t size() const { return words_.size(); }

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view word) const {
    if (slots_.empty()) return std::nullopt;
    for (std::size_t i = home(word); slots_[i] != vacant; i = after(i)) {
      if (words_[slots_[i]] == word) return slots_[i];
    }
    return std::nullopt;
  }

  /// Gives a word that is not here yet the next number.
  std::uint32_t add(std::string_view word) {
    const auto index = static_cast<std::uint32_t>(words_.size());
    words_.emplace_back(word);
    if (words_.size() * 2 > slots_.size()) {
      slots_.assign(std::max<std::size_t>(16, slots_.size() * 2), vacant);
      for (std::uint32_t earlier = 0; earlier < index; ++earlier) place(earlier);
    }
    place(index);
    return index;
  }

  struct Sorted {
    std::vector<std::string> words;
    std::vector<std::uint32_t> renumbered;  ///< by old number
  };

  /// The words, those after the first `settled` in byte order.
  [[nodiscard]] Sorted sorted(std::size_t settled) && {
    std::vector<std::uint32_t> order(words_.size());
    std::iota(order.begin(), order.end(), 0U);
    std::stable_sort(order.begin() + static_cast<std::ptrdiff_t>(settled), order.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return words_[a] < words_[b]; });
    Sorted result{{}, std::move(slots_)};
    result.words.reserve(order.size());
    for (const std::uint32_t old : order) {
      result.renumbered[old] = static_cast<std::uint32_t>(result.words.size());
      result.words.push_back(std::move(words_[old]));
    }
    words_ = std::vector<std::string>();
    return result;
  }

 private:
  static constexpr std::uint32_t vacant = ~std::uint32_t{0};

  [[nodiscard]] std::size_t home(std::string_view word) const {
    return std::hash<std::string_view>{}(word) & (slots_.size() - 1);
  }
  [[nodiscard]] std::size_t after(std::size_t slot) const {
    return (slot + 1) & (slots_.size() - 1);
  }

  void place(std::uint32_t index) {
    std::size_t slot = home(words_[index]);
    while (slots_[slot] != vacant) slot = after(slot);
    slots_[slot] = index;
  }

  std::vector<std::string> words_;
  std::vector<std::uint32_t> slots_;  // a power of two of them, at most half in use
};

}  // namespace coppice::detail::reading
