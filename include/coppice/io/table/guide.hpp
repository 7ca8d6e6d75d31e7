// Reading a table for a tree that is already fitted.
#pragma once

#include <cstdint>

#include "coppice/tree/tree.hpp"

namespace coppice {

/// Tells a reader to take the columns and their kinds from a tree, which must outlive the call.
/// Made by `to_predict` and `to_evaluate`.
class Guide {
 public:
  enum class Purpose : std::uint8_t { predict, evaluate };

  explicit Guide(const Tree& tree, Purpose purpose) : tree_(&tree), purpose_(purpose) {}

  [[nodiscard]] const Tree& tree() const { return *tree_; }
  [[nodiscard]] bool needs_target() const { return purpose_ == Purpose::evaluate; }

 private:
  const Tree* tree_;
  Purpose purpose_;
};

/// Reads the columns that `tree` tests, found by name, and no others. The dataset has the tree's
/// features in the tree's order, no target, and every row of the file. A category that the tree
/// does not know is numbered after those that it knows, and predicts as a missing value.
inline Guide to_predict(const Tree& tree) { return Guide(tree, Guide::Purpose::predict); }

/// As `to_predict`, and reads the target too. Rows without one are left out and counted.
inline Guide to_evaluate(const Tree& tree) { return Guide(tree, Guide::Purpose::evaluate); }

}  // namespace coppice
