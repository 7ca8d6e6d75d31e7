// Metrics of predicted probabilities: a row for each true label, and a column for each of `labels`,
// as `predict_proba` and `Tree::labels` give them. A class without a column has probability 0.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>
#include <map>
#include <span>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/data/schema.hpp"
#include "coppice/select/metrics/numbers.hpp"
#include "coppice/select/metrics/odds.hpp"
#include "coppice/select/metrics/roc.hpp"

namespace coppice {
namespace detail {

/// The probability that each row of any weight gives its true class.
template <Odds O>
std::vector<double> chances_of_truth(const Numbers& truth, O& odds, const Numbers& weights) {
  std::vector<double> chances(static_cast<std::size_t>(truth.size()));
  for (Eigen::Index row = 0; row < truth.size(); ++row) {
    if (weight_at(weights, row) == 0) continue;
    for (const ClassWeight& item : odds.row(row)) {
      if (odds.labels()[item.index] == truth[row]) chances.data()[row] = item.weight;
    }
  }
  return chances;
}

/// Summing the classes before and after each keeps a light rest that the total would swamp.
inline void rank_against_the_rest(std::map<double, RocArea>& areas) {
  std::vector<double> after{0};
  std::for_each(areas.rbegin(), areas.rend(), [&](const auto& item) {
    after.push_back(after.back() + item.second.positive_weight());
  });
  double before = 0;
  for (auto& [label, area] : areas) {
    after.pop_back();
    area.rank(before + after.back());
    before += area.positive_weight();
  }
}

/// `chances` are those of `chances_of_truth`.
template <Odds O>
double mean_roc_area(const Numbers& truth, O& odds, std::span<const double> chances,
                     const Numbers& weights) {
  std::map<double, RocArea> areas;  // by label
  for (Eigen::Index row = 0; row < truth.size(); ++row) {
    const double weight = weight_at(weights, row);
    if (weight > 0) areas[truth[row]].add_positive(chances.data()[row], weight);
  }
  rank_against_the_rest(areas);
  std::vector<RocArea*> by_index;
  for (const int label : odds.labels()) {
    by_index.push_back(areas.contains(label) ? &areas[label] : nullptr);
  }
  for (Eigen::Index row = 0; row < truth.size(); ++row) {
    const double weight = weight_at(weights, row);
    if (weight == 0) continue;
    for (const ClassWeight& item : odds.row(row)) {
      if (by_index[item.index] == nullptr || odds.labels()[item.index] == truth[row]) continue;
      by_index[item.index]->add_negative(item.weight, weight);
    }
  }
  double sum = 0;
  for (const auto& [label, area] : areas) sum += area.area();
  return sum / static_cast<double>(areas.size());
}

inline double mean_log_loss(const Numbers& truth, std::span<const double> chances,
                            const Numbers& weights) {
  constexpr double least = std::numeric_limits<double>::epsilon();
  const auto loss = [&](Eigen::Index row) {
    return -std::log(std::clamp(chances.data()[row], least, 1 - least));
  };
  return weighted_sum(truth.size(), weights, loss) / checked_weight(truth, truth.size(), weights);
}

inline MatrixOdds checked_odds(const Numbers& truth, const Eigen::MatrixXd& probabilities,
                               const std::vector<int>& labels, const Numbers& weights) {
  check_finite("targets", truth.vector());
  checked_weight(truth, probabilities.rows(), weights);
  return {probabilities, labels};
}

}  // namespace detail

/// The area under the ROC curve of class 1 against all other labels, for any scores that rise with
/// it. A tie counts as half. NaN unless both sides have weight.
inline double binary_roc_auc(const Numbers& truth, const Numbers& scores,
                             const Numbers& weights = {}) {
  detail::checked_weight(truth, scores, weights);
  detail::RocArea area;
  double negative = 0;
  for (Eigen::Index row = 0; row < truth.size(); ++row) {
    const double weight = detail::weight_at(weights, row);
    if (truth[row] != 1) {
      negative += weight;
    } else if (weight > 0) {
      area.add_positive(scores[row], weight);
    }
  }
  area.rank(negative);
  for (Eigen::Index row = 0; row < truth.size(); ++row) {
    if (truth[row] != 1) area.add_negative(scores[row], detail::weight_at(weights, row));
  }
  return area.area();
}

/// The mean, over the classes that have rows, of the area of each against the rest. NaN if there is
/// only one.
inline double roc_auc(const Numbers& truth, const Eigen::MatrixXd& probabilities,
                      const std::vector<int>& labels, const Numbers& weights = {}) {
  auto odds = detail::checked_odds(truth, probabilities, labels, weights);
  return detail::mean_roc_area(truth, odds, detail::chances_of_truth(truth, odds, weights),
                               weights);
}

/// The mean of -ln(the true class's probability). A probability is kept one machine epsilon from 0
/// and 1, so a row costs at most 36.04.
inline double log_loss(const Numbers& truth, const Eigen::MatrixXd& probabilities,
                       const std::vector<int>& labels, const Numbers& weights = {}) {
  auto odds = detail::checked_odds(truth, probabilities, labels, weights);
  return detail::mean_log_loss(truth, detail::chances_of_truth(truth, odds, weights), weights);
}

}  // namespace coppice
