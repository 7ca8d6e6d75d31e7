// What a test does with a row whose value is missing.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>

#include "coppice/grow/columns/columns.hpp"
#include "coppice/grow/split.hpp"
#include "coppice/tree/node_table.hpp"

namespace coppice {
namespace detail {

/// A node that has its test, but whose rows are not yet divided.
struct Placement {
  const Columns& columns;
  std::span<const std::uint32_t> stand_ins;  ///< the features that may answer for another
  const NodeRows& rows;
  std::span<std::uint32_t> branches;  ///< by case, or `no_branch`
  NodeTable& table;
  NodeId id;
};

}  // namespace detail

/// A rule that scores only the known values, and does not share the rest, gives them their branches
/// in `place(detail::Placement&)`.
template <class R>
concept MissingRule = requires(const R& rule) {
  { rule.scores_known_only() } -> std::same_as<bool>;
  { rule.shares_missing() } -> std::same_as<bool>;
};

/// C4.5's rule. A test is scored on the known values, discounted by their share of the weight. A
/// row with no value then goes down every branch, its weight divided as the known weight is.
struct ShareMissing {
  [[nodiscard]] static constexpr bool scores_known_only() { return true; }
  [[nodiscard]] static constexpr bool shares_missing() { return true; }
};

/// The missing rows all go down the branch that scores best, and "known against missing" is a test
/// too. A node that saw none sends them to its heaviest child.
struct LearnMissing {
  [[nodiscard]] static constexpr bool scores_known_only() { return false; }
  [[nodiscard]] static constexpr bool shares_missing() { return false; }
};

static_assert(MissingRule<ShareMissing> && MissingRule<LearnMissing>);

}  // namespace coppice
