// Numbers the distinct texts of a column.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace coppice::detail::reading {

/// The positions of `words` in byte order. Eight bytes from where the words begin to differ settle
/// most comparisons without a visit to their text.
inline std::vector<std::uint32_t> byte_order(std::span<const std::string> words) {
  std::string_view shared = words.empty() ? std::string_view() : words.front();
  for (const std::string& word : words) {
    shared = {shared.begin(),
              std::mismatch(shared.begin(), shared.end(), word.begin(), word.end()).first};
  }
  std::vector<std::pair<std::uint64_t, std::uint32_t>> keys(words.size());
  for (std::uint32_t i = 0; i < keys.size(); ++i) {
    std::array<unsigned char, 8> bytes{};
    const std::string_view head = std::string_view(words[i]).substr(shared.size(), bytes.size());
    std::copy(head.begin(), head.end(), bytes.begin());
    for (const unsigned char byte : bytes) keys[i].first = keys[i].first << 8U | byte;
    keys[i].second = i;
  }
  std::sort(keys.begin(), keys.end(), [&](const auto& a, const auto& b) {
    return a.first != b.first ? a.first < b.first : words[a.second] < words[b.second];
  });
  std::vector<std::uint32_t> order(keys.size());
  std::transform(keys.begin(), keys.end(), order.begin(),
                 [](const auto& key) { return key.second; });
  return order;
}

/// An open-addressed table whose slots keep the hash, so that a column of identifiers costs one
/// cache miss per cell and no text is hashed again as it grows (see "mixed" in bench/io).
class Dictionary {
 public:
  Dictionary() = default;
  explicit Dictionary(const std::vector<std::string>& words) {
    for (const std::string& word : words) add(word);
  }

  [[nodiscard]] std::size_t size() const { return words_.size(); }

  [[nodiscard]] std::optional<std::uint32_t> find(std::string_view word) const {
    const std::uint32_t hash = hash_of(word);
    for (std::size_t i = wrapped(hash); slots_[i].index != vacant; i = wrapped(i + 1)) {
      if (slots_[i].hash == hash && words_[slots_[i].index] == word) return slots_[i].index;
    }
    return std::nullopt;
  }

  /// Gives a word that is not here yet the next number.
  std::uint32_t add(std::string_view word) {
    const auto index = static_cast<std::uint32_t>(words_.size());
    words_.emplace_back(word);
    if (words_.size() * 4 > slots_.size() * 3) {
      for (const Slot slot : std::exchange(slots_, std::vector<Slot>(slots_.size() * 2))) {
        if (slot.index != vacant) place(slot);
      }
    }
    place({hash_of(word), index});
    return index;
  }

  struct Sorted {
    std::vector<std::string> words;
    std::vector<std::uint32_t> renumbered;  ///< by old number
  };

  /// The words, those after the first `settled` in byte order.
  [[nodiscard]] Sorted sorted(std::size_t settled) && {
    slots_ = std::vector<Slot>();
    std::vector<std::uint32_t> order(settled);
    std::iota(order.begin(), order.end(), 0U);
    for (const std::uint32_t i : byte_order(std::span(words_).subspan(settled))) {
      order.push_back(static_cast<std::uint32_t>(settled) + i);
    }
    Sorted result{{}, std::vector<std::uint32_t>(order.size())};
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

  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t index = vacant;
  };

  static std::uint32_t hash_of(std::string_view word) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>{}(word));
  }

  [[nodiscard]] std::size_t wrapped(std::size_t i) const { return i & (slots_.size() - 1); }

  void place(Slot slot) {
    std::size_t i = wrapped(slot.hash);
    while (slots_[i].index != vacant) i = wrapped(i + 1);
    slots_[i] = slot;
  }

  std::vector<std::string> words_;
  std::vector<Slot> slots_ = std::vector<Slot>(8);  // a power of two, at most three quarters in use
};

}  // namespace coppice::detail::reading
