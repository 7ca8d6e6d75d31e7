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

/// The probabilities and their labels if the metric needs them, and otherwise the values.
struct Predictions {
  Eigen::VectorXd values{};
  Eigen::MatrixXd probabilities{};
  std::vector<int> labels{};
};

inline double measure(Metric metric, const Numbers& truth, const Predictions& predicted,
                      const Numbers& weights) {
  switch (metric) {
    case Metric::accuracy:
      return accuracy(truth, predicted.values, weights);
    case Metric::balanced_accuracy:
      return ConfusionMatrix(truth, predicted.values, weights).balanced_accuracy();
    case Metric::macro_f1:
      return ConfusionMatrix(truth, predicted.values, weights).average(Average::macro).f1;
    case Metric::roc_auc:
      return roc_auc(truth, predicted.probabilities, predicted.labels, weights);
    case Metric::log_loss:
      return log_loss(truth, predicted.probabilities, predicted.labels, weights);
    case Metric::mean_squared_error:
      return mean_squared_error(truth, predicted.values, weights);
    case Metric::mean_absolute_error:
      return mean_absolute_error(truth, predicted.values, weights);
    case Metric::r_squared:
      break;
  }
  return r_squared(truth, predicted.values, weights);
}

}  // namespace detail
}  // namespace coppice
