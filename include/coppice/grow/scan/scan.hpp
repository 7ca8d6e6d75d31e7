// The one threshold scan, for every algorithm, criterion and form of column.
//
// A *lane* is a feature; `lane_count` of them are scanned side by side, so running sums are plain
// vector additions. A *step* moves the next row, or bin of rows, from the high side of the cut to
// the low side. A *sweep* takes the steps, a *tile* of them at a time, and has each scored by
// `Tile::score`. Nearly every tile holds no cut that beats the best so far, and is dropped unread:
// ties between values and the stops are consulted only for the rest.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>

#include "coppice/criteria/criterion.hpp"
#include "coppice/criteria/entropy.hpp"
#include "coppice/criteria/lanes.hpp"
#include "coppice/grow/scan/formula.hpp"
#include "coppice/grow/scan/targets.hpp"
#include "coppice/grow/split.hpp"
#include "coppice/stops/stop.hpp"

namespace coppice::detail {

/// The rows that one lane sweeps: all of the node's, or the known ones if the rest are shared.
struct Lane {
  std::uint32_t feature = 0;
  std::optional<std::uint32_t> missing_branch{};  ///< if 0, the missing rows start on the low side
  std::size_t rows = 0;
  double weight = 0;
  double cost = 0;
  Split* best = nullptr;  ///< where its cuts compete; null for an idle lane
};

inline Lanes not_empty(const Lanes& weight) {
  return higher<Lanes>(weight, Lanes::Constant(no_weight));
}

struct Tile {
  static constexpr std::size_t size = 32;

  /// A lane's value at each step.
  struct Table : std::array<Lanes, size> {
    double& at(std::size_t step, std::size_t lane) { return (*this)[step].data()[lane]; }
    [[nodiscard]] double at(std::size_t step, std::size_t lane) const {
      return (*this)[step].data()[lane];
    }
  };

  std::size_t begin = 0;
  std::size_t steps = 0;
  Table costs;        ///< of both sides together
  Table low_weights;  ///< unless every step moves a weight of 1

  /// Scores the cut after one step from each side's weight and sum of terms, and returns its cost.
  template <class C, class Weight>
  Lanes score(std::size_t step, const Formula<C>& formula, const Weight& weight,
              const Weight& low_weight, const Lanes& low_terms, const Lanes& high_terms) {
    const Weight high_weight = weight - low_weight;
    if constexpr (std::same_as<Weight, double>) {
      return costs[step] =
                 formula.cost(low_weight, low_terms) + formula.cost(high_weight, high_terms);
    } else {
      low_weights[step] = low_weight;
      return costs[step] = formula.cost(not_empty(low_weight), low_terms) +
                           formula.cost(not_empty(high_weight), high_terms);
    }
  }

  static Lanes no_cost() { return Lanes::Constant(std::numeric_limits<double>::infinity()); }
};

/// What a sweep offers the scan. Steps are counted from the start of the current tile.
template <class S>
concept Sweep = requires(S sweep, const S& fixed, Tile& tile, std::size_t i) {
  { fixed.steps() } -> std::same_as<std::size_t>;
  { sweep.advance(tile) } -> std::same_as<Lanes>;      // scores the tile; each lane's least cost
  { fixed.is_cut(tile, i, i) } -> std::same_as<bool>;  // whether (step, lane) ends a run of ties
  { fixed.low(tile, i, i) } -> std::same_as<Branch>;   // the low side there
  { fixed.rank(tile, i, i) } -> std::same_as<std::uint32_t>;
  { fixed.sums(tile, i, i) } -> std::same_as<std::array<double, 2>>;  // last channel: low, all
};

/// What the candidates of one node are held to.
template <class Filter>
struct Judge {
  const Filter& filter;
  const NodeSummary& node;
  const Targets& targets;
  bool each_feature;  ///< features are compared afterwards, so each keeps its own best split

  /// Asks the stops about branches whose weights are in the units of `targets`.
  bool admits(Test test, std::span<Branch> branches, Split& best, std::uint32_t feature,
              int trend = 0) const {
    if constexpr (Filter::template may_answer<Candidate>) {
      for (Branch& branch : branches) branch.weight /= targets.weight_scale;
      const auto refusal = filter(Candidate{node, test, branches, feature, trend});
      best.note_refusal(refusal);
      return !refusal;
    }
    return true;
  }

  template <Sweep S>
  [[nodiscard]] bool admits(const S& sweep, const Tile& tile, std::size_t step, std::size_t index,
                            const Lane& lane) const {
    const Branch low = sweep.low(tile, step, index);
    std::array<Branch, 2> sides{low, Branch{lane.rows, lane.weight} - low};
    int trend = 0;
    if constexpr (Filter::may_want_trend) {
      if (filter.wants_trend(lane.feature)) {
        const auto [low_sum, sum] = sweep.sums(tile, step, index);
        const double rise = (sum - low_sum) / sides[1].weight - low_sum / low.weight;
        trend = (rise > 0 ? 1 : 0) - (rise < 0 ? 1 : 0);
      }
    }
    return admits(Test::threshold, sides, *lane.best, lane.feature, trend);
  }

  [[nodiscard]] double bar(const Lane& lane) const {
    return lane.best->bar(Split::precedence(lane.feature, lane.missing_branch), targets.margin);
  }

  /// One branch's part of the split information. Shared rows count as a branch.
  [[nodiscard]] double information(double weight) const {
    return -Entropy::term(weight / targets.weight);
  }
};

/// Lets the cuts of one lane of a tile challenge the best so far, in ascending order.
template <Sweep S, class Filter>
void challenge(const S& sweep, const Tile& tile, std::size_t index, const Lane& lane,
               const Judge<Filter>& judge) {
  double limit = lane.cost - judge.bar(lane);
  std::optional<std::size_t> winner;
  for (std::size_t step = 0; step < tile.steps; ++step) {
    const double cost = tile.costs.at(step, index);
    if (!(cost < limit && sweep.is_cut(tile, step, index))) continue;
    if (!judge.admits(sweep, tile, step, index, lane)) continue;
    limit = cost - judge.targets.margin;
    winner = step;
  }
  if (!winner) return;
  Split& best = *lane.best;
  best.gain = lane.cost - tile.costs.at(*winner, index);
  best.test = Test::threshold;
  best.feature = lane.feature;
  best.missing_branch = lane.missing_branch;
  best.rank = sweep.rank(tile, *winner, index);
  best.low_weight = sweep.low(tile, *winner, index).weight;
}

/// Counts the admitted cuts of one lane of a tile. The stops are taken to admit an unbroken range.
template <Sweep S, class Filter>
std::uint32_t count_cuts(const S& sweep, const Tile& tile, std::size_t index, const Lane& lane,
                         const Judge<Filter>& judge) {
  const auto admitted = [&](std::size_t step) {
    return sweep.is_cut(tile, step, index) && judge.admits(sweep, tile, step, index, lane);
  };
  std::size_t begin = 0;
  std::size_t end = tile.steps;
  while (begin < end && !admitted(begin)) ++begin;
  while (begin + 1 < end && !admitted(end - 1)) --end;
  std::uint32_t count = 0;
  for (std::size_t step = begin; step < end; ++step)
    count += sweep.is_cut(tile, step, index) ? 1U : 0U;
  return count;
}

/// Sweeps the lanes from end to end, leaving the best admitted cut of each in its `best`.
template <Sweep S, class Filter>
void scan(S& sweep, std::span<const Lane> lanes, const Judge<Filter>& judge, Tile& tile) {
  for (tile.begin = 0; tile.begin < sweep.steps(); tile.begin += Tile::size) {
    tile.steps = std::min(Tile::size, sweep.steps() - tile.begin);
    const Lanes least = sweep.advance(tile);
    for (std::size_t index = 0; index < lanes.size(); ++index) {
      const Lane& lane = lanes[index];
      if (lane.best == nullptr) continue;
      if (least.data()[index] < lane.cost - judge.bar(lane))
        challenge(sweep, tile, index, lane, judge);
      if (judge.each_feature)
        lane.best->alternatives += count_cuts(sweep, tile, index, lane, judge);
    }
  }
  if (!judge.each_feature) return;
  for (const Lane& lane : lanes) {
    if (lane.best == nullptr || !lane.best->found()) continue;
    const double low = lane.best->low_weight;
    lane.best->split_information = judge.information(low) + judge.information(lane.weight - low) +
                                   judge.information(judge.targets.weight - lane.weight);
  }
}

}  // namespace coppice::detail
