// The area under the ROC curve of one class: the chance that one of its rows outscores another row.
#pragma once

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "coppice/data/schema.hpp"

namespace coppice::detail {

/// Keeps only the rows of the class. They all come first, then `rank`, and then the other rows.
class RocArea {
 public:
  void add_positive(double score, double weight) {
    steps_.emplace_back(score, weight);
    positive_ += weight;
  }

  [[nodiscard]] double positive_weight() const { return positive_; }

  /// `negative` is the weight of all the other rows.
  void rank(double negative) {
    negative_ = negative;
    std::sort(steps_.begin(), steps_.end());
    std::size_t kept = 0;
    double sum = 0;
    for (const auto& [score, weight] : steps_) {
      sum += weight;
      if (kept == 0 || steps_[kept - 1].first != score) ++kept;
      steps_[kept - 1] = {score, sum};
    }
    steps_.resize(kept);
    for (auto& step : steps_) step.second /= sum;
  }

  void add_negative(double score, double weight) {
    if (steps_.empty()) return;
    beaten_ += weight * share_above(score);
    seen_ += weight;
  }

  /// The other rows that were not added have the score 0. NaN unless both sides have weight.
  [[nodiscard]] double area() const {
    if (positive_ == 0 || negative_ == 0) return missing;
    return (beaten_ + std::max(0.0, negative_ - seen_) * share_above(0)) /
           std::max(negative_, seen_);
  }

 private:
  /// A tie counts as half.
  [[nodiscard]] double share_above(double score) const {
    const auto found = std::partition_point(steps_.begin(), steps_.end(),
                                            [&](const auto& step) { return step.first < score; });
    const double below = found == steps_.begin() ? 0 : found[-1].second;
    return 1 -
           (found != steps_.end() && found->first == score ? (below + found->second) / 2 : below);
  }

  /// Scores with their weights; once ranked, each score once, with the share that is not above it.
  std::vector<std::pair<double, double>> steps_;
  double positive_ = 0;
  double negative_ = 0;
  double seen_ = 0;
  double beaten_ = 0;
};

}  // namespace coppice::detail
