// Every metric, as a function of true and predicted values, and by name.
#pragma once

#include <Eigen/Core>
#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "coppice/data/schema.hpp"
#include "coppice/select/metrics/classes.hpp"
#include "coppice/select/metrics/errors.hpp"
#include "coppice/select/metrics/probabilities.hpp"

namespace coppice {

/// What cross-validation scores.
enum class Metric : std::uint8_t {
  accuracy,
  balanced_accuracy,
  macro_f1,
  roc_auc,
  log_loss,
  mean_squared_error,
  mean_absolute_error,
  r_squared,
};

inline const char* name_of(Metric metric) {
  constexpr std::array names{
      "accuracy", "balanced accuracy", "macro F1", "ROC AUC", "log loss", "MSE", "MAE", "R2"};
  return names[static_cast<std::size_t>(metric)];
}

inline Task task_for(Metric metric) {
  return metric < Metric::mean_squared_error ? Task::classification : Task::regression;
}

/// Whether lower is better.
inline bool is_loss(Metric metric) {
  return metric == Metric::log_loss || metric == Metric::mean_squared_error ||
         metric == Metric::mean_absolute_error;
}

namespace detail {

inline bool needs_probabilities(Metric metric) {
  return metric == Metric::roc_auc || metric == Metric::log_loss;
}

/// For a metric that `needs_probabilities`.
template <Odds O>
double measure(Metric metric, const Numbers& truth, O odds, const Numbers& weights) {
  const std::vector<double> chances = chances_of_truth(truth, odds, weights);
  return metric == Metric::roc_auc ? mean_roc_area(truth, odds, chances, weights)
                                   : mean_log_loss(truth, chances, weights);
}

/// For any other.
inline double measure(Metric metric, const Numbers& truth, const Numbers& predicted,
                      const Numbers& weights) {
  switch (metric) {
    case Metric::accuracy:
      return accuracy(truth, predicted, weights);
    case Metric::balanced_accuracy:
      return ConfusionMatrix(truth, predicted, weights).balanced_accuracy();
    case Metric::macro_f1:
      return ConfusionMatrix(truth, predicted, weights).average(Average::macro).f1;
    case Metric::mean_squared_error:
      return mean_squared_error(truth, predicted, weights);
    case Metric::mean_absolute_error:
      return mean_absolute_error(truth, predicted, weights);
    default:
      return r_squared(truth, predicted, weights);
  }
}

}  // namespace detail
}  // namespace coppice
