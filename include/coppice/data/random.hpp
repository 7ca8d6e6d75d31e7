// Seeded random numbers that are the same on every standard library, which those of
// `std::shuffle` and the standard distributions are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>

namespace coppice {

/// The SplitMix64 generator (Steele, Lea and Flood, 2014). Zero is an ordinary seed.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  /// 64 random bits.
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31U);
  }

  /// A whole number from 0 to `bound` - 1, for `bound` > 0. The bias is below `bound` / 2^64.
  std::size_t below(std::size_t bound) { return static_cast<std::size_t>(next() % bound); }

  /// A number in [0, 1).
  double uniform() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  template <class T>
  void shuffle(std::span<T> items) {
    for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace coppice
