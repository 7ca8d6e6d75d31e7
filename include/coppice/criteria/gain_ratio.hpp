// The gain ratio, the criterion of C4.5 (Quinlan, 1993, chapter 2).
#pragma once

#include <cstddef>
#include <optional>

#include "coppice/criteria/criterion.hpp"
#include "coppice/criteria/entropy.hpp"

namespace coppice {

/// Finds each feature's split by information gain. Of the features with at least average gain, it
/// takes the one with the most gain per bit of split information. It never takes a gain of zero.
struct GainRatio : Entropy {
  [[nodiscard]] static std::optional<Winner> choose(const Contest& contest) {
    const auto average = average_gain(contest);
    if (!average) return std::nullopt;
    std::optional<Winner> winner;
    for (std::size_t i = 0; i < contest.contenders.size(); ++i) {
      const Contender& test = contest.contenders[i];
      if (test.gain < *average - 1e-3 || test.split_information <= 0) continue;
      const double ratio = test.gain / test.split_information;
      if (ratio - (winner ? winner->score : 0) > contest.margin) winner = Winner{i, ratio};
    }
    return winner;
  }

 private:
  /// A feature with nearly a category per case has a huge gain that says nothing, so it stays out
  /// of the average unless all features are like it.
  static std::optional<double> average_gain(const Contest& contest) {
    const auto is_many = [&](std::size_t categories) {
      return 0.3 * contest.training_cases - static_cast<double>(categories) < 1e-6;
    };
    double sum = 0;
    int count = 0;
    for (const Contender& test : contest.contenders) {
      if (is_many(test.categories) && !is_many(contest.fewest_categories)) continue;
      sum += test.gain;
      ++count;
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
  }
};
static_assert(ClassCriterion<GainRatio> && Chooser<GainRatio>);

}  // namespace coppice
