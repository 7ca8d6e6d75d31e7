// Searching a random subset of the features at each node, as the trees of a random forest do.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/data/random.hpp"

namespace coppice {

/// Each node searches `count` features drawn at random, and draws as many again while none of them
/// can split it. The draws depend on `seed` and the node's place in the tree, never on threads.
struct MaxFeatures {
  int count = 0;
  std::uint64_t seed = 0;

  void check() const { detail::check_option(count >= 1, "MaxFeatures", count, "at least 1"); }
};

namespace detail {

/// A number for the place of a child in the tree, from that of its parent. The root's is 0.
inline std::uint64_t child_path(std::uint64_t path, std::uint32_t branch) {
  return Random(path + branch + 1).next();
}

class FeatureDraw {
 public:
  void start(const MaxFeatures& how, std::uint64_t path, std::span<const std::uint32_t> features,
             std::size_t feature_count) {
    random_ = Random(Random(how.seed).next() ^ path);
    count_ = static_cast<std::size_t>(how.count);
    left_.assign(features.begin(), features.end());
    drawn_.resize(feature_count);
  }

  /// Draws the next features in place of the last; false if there are none left.
  bool next() {
    std::fill(drawn_.begin(), drawn_.end(), 0);
    if (left_.empty()) return false;
    for (std::size_t i = 0; i < count_ && !left_.empty(); ++i) {
      std::swap(left_[random_.below(left_.size())], left_.back());
      drawn_[left_.back()] = 1;
      left_.pop_back();
    }
    return true;
  }

  /// By feature.
  [[nodiscard]] const char* drawn() const { return drawn_.data(); }

 private:
  Random random_{0};
  std::size_t count_ = 0;
  std::vector<std::uint32_t> left_;
  std::vector<char> drawn_;
};

}  // namespace detail
}  // namespace coppice
