// The monotonic constraints that a tree obeys.
#pragma once

#include <cstdint>
#include <vector>

namespace coppice {

/// As `feature` rises and the others stay as they are, the tree's output never goes the other way.
struct Constraint {
  std::uint32_t feature = 0;
  bool increasing = true;
  /// The class whose probability is that output, as an index into `Tree::labels()`; 0 in
  /// regression.
  std::uint32_t class_index = 0;

  bool operator==(const Constraint&) const = default;
};

}  // namespace coppice
