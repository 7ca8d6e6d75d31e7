// A way to split a node, in terms of ranks, and the rule for which of two is better.
#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "coppice/data/schema.hpp"
#include "coppice/stops/stop_set.hpp"
#include "coppice/tree/node.hpp"

namespace coppice::detail {

/// For a case whose value is missing, and that has not been given a branch.
inline constexpr std::uint32_t no_branch = std::numeric_limits<std::uint32_t>::max();

struct Split {
  /// The fall in cost, in the units of the node's `Targets`.
  double gain = -infinity;
  Test test = Test::none;
  std::uint32_t feature = 0;
  /// The branch that the node's missing values join, if there are any and they are not shared.
  std::optional<std::uint32_t> missing_branch{};

  std::uint32_t rank = 0;          ///< `Test::threshold`: the last rank that goes low
  double low_weight = 0;           ///< `Test::threshold`: of the rows that go low
  std::uint32_t branches = 2;      ///< empty ones included
  std::vector<Route> routes{};     ///< ascending by category; see `Node::unlisted`
  std::uint32_t alternatives = 0;  ///< how many thresholds it was chosen from, if they are counted
  double split_information = 0;    ///< only where features are compared one by one

  /// A stop that rejected some candidate, to explain why none was found.
  std::optional<StopId> refusal{};

  [[nodiscard]] bool found() const { return test != Test::none; }

  [[nodiscard]] std::uint32_t unlisted() const {
    return test == Test::categories && !routes.empty()
               ? branches - static_cast<std::uint32_t>(routes.size())
               : 0;
  }
  [[nodiscard]] std::size_t children() const {
    return unlisted() > 0 ? routes.size() + 1 : branches;
  }

  void note_refusal(std::optional<StopId> stop) {
    if (stop && (!refusal || *stop < *refusal)) refusal = stop;
  }

  /// Ties go to the lowest feature and then to missing values going high, whatever the order of
  /// the search.
  [[nodiscard]] std::uint64_t precedence() const { return precedence(feature, missing_branch); }

  static std::uint64_t precedence(std::uint32_t feature,
                                  std::optional<std::uint32_t> missing_branch) {
    return std::uint64_t{feature} * 2 + (missing_branch == 0U ? 1 : 0);
  }

  /// The gain that a rival must exceed to replace this split.
  [[nodiscard]] double bar(std::uint64_t rival_precedence, double margin) const {
    return rival_precedence < precedence() ? gain - margin : gain + margin;
  }
};

}  // namespace coppice::detail
