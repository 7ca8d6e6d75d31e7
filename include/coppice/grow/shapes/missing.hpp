// What a test does with a row whose value is missing.
#pragma once

#include <concepts>

namespace coppice {

template <class R>
concept MissingRule = requires(const R& rule) {
  { rule.shares_missing() } -> std::same_as<bool>;
};

/// C4.5's rule. A test is scored on the known values, discounted by their share of the weight. A
/// row with no value then goes down every branch, its weight divided as the known weight is.
struct ShareMissing {
  [[nodiscard]] static constexpr bool shares_missing() { return true; }
};

/// The missing rows all go down the branch that scores best, and "known against missing" is a test
/// too. A node that saw none sends them to its heaviest child.
struct LearnMissing {
  [[nodiscard]] static constexpr bool shares_missing() { return false; }
};

static_assert(MissingRule<ShareMissing> && MissingRule<LearnMissing>);

}  // namespace coppice
