// How a learner is cross-validated, what that finds, and choosing among the findings.
#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/grow/watch.hpp"
#include "coppice/select/folds.hpp"
#include "coppice/select/metrics.hpp"

namespace coppice {

struct CrossValidation {
  Folds folds{};
  std::optional<Metric> metric{};  ///< accuracy or MSE unless given
  /// A search chooses the fewest leaves within this many standard errors of its best score.
  double tolerance = 1;
  Threads threads{};  ///< folds run side by side; the result is the same for any count
  Watch watch{};
};

/// One learner's results, as means over the folds. Folds on which the metric is NaN are left out of
/// the scores.
struct Trial {
  double training = 0;    ///< the score on the rows that each tree was fitted to
  double validation = 0;  ///< the score on the other rows
  /// The standard deviation of `fold_scores`, over the root of the folds in one repeat: further
  /// repeats bring no new rows.
  double standard_error = 0;
  double depth = 0;
  double leaves = 0;
  std::vector<double> fold_scores{};

  bool operator==(const Trial&) const = default;
};

/// Trials of several learners on the same folds. The validation score of `best` and of `chosen` is
/// optimistic, since the same rows picked them.
struct Comparison {
  Metric metric = Metric::accuracy;
  std::vector<Trial> trials{};
  std::size_t best = 0;    ///< has the best validation score; the first wins a tie
  std::size_t chosen = 0;  ///< has the fewest leaves within the tolerance, then the best score
};

/// A comparison of every combination of some parameters' values, the last changing fastest.
struct Grid : Comparison {
  std::vector<std::string> parameters{};
  std::vector<std::vector<double>> values{};  ///< by trial, a value for each parameter
};

namespace detail {

inline Metric metric_for(Task task, std::optional<Metric> given) {
  const bool classifies = task == Task::classification;
  if (!given) return classifies ? Metric::accuracy : Metric::mean_squared_error;
  if (task_for(*given) == task) return *given;
  fail<OptionError>({"the metric ", name_of(*given), " is not for ",
                     classifies ? "classification" : "regression"});
}

/// What one tree did on one fold.
struct FoldResult {
  double training = 0;
  double validation = 0;
  double depth = 0;
  double leaves = 0;
};

inline double mean_of_known(std::span<const FoldResult> results, double FoldResult::*field) {
  double sum = 0;
  double count = 0;
  for (const FoldResult& result : results) {
    if (std::isnan(result.*field)) continue;
    sum += result.*field;
    ++count;
  }
  return count > 0 ? sum / count : missing;
}

inline Trial summarise_folds(std::span<const FoldResult> results, const Folds& folds) {
  Trial trial{.training = mean_of_known(results, &FoldResult::training),
              .validation = mean_of_known(results, &FoldResult::validation),
              .depth = mean_of_known(results, &FoldResult::depth),
              .leaves = mean_of_known(results, &FoldResult::leaves)};
  double spread = 0;
  double known = 0;
  for (const FoldResult& result : results) {
    trial.fold_scores.push_back(result.validation);
    if (std::isnan(result.validation)) continue;
    spread = std::hypot(spread, result.validation - trial.validation);
    ++known;
  }
  if (known > 1) trial.standard_error = spread / std::sqrt((known - 1) * known / folds.repeats);
  return trial;
}

/// A trial's validation score, signed so that higher is better.
inline double merit_of(const Comparison& found, std::size_t index) {
  return (is_loss(found.metric) ? -1 : 1) * found.trials[index].validation;
}

/// Sets `best` and `chosen`. Throws `DataError` if no fold had a score.
inline void choose(Comparison& found, double tolerance) {
  const auto& trials = found.trials;
  const auto merit = [&](std::size_t i) { return merit_of(found, i); };
  if (std::isnan(merit(0))) {
    fail<DataError>({name_of(found.metric), " is undefined on every fold: use fewer folds"});
  }
  for (std::size_t i = 0; i < trials.size(); ++i) {
    if (merit(i) > merit(found.best)) found.best = i;
  }
  const double least = merit(found.best) - tolerance * trials[found.best].standard_error;
  found.chosen = found.best;
  for (std::size_t i = 0; i < trials.size(); ++i) {
    const double saved = trials[found.chosen].leaves - trials[i].leaves;
    const bool wins = saved > 0 || (saved == 0 && merit(i) > merit(found.chosen));
    if (wins && merit(i) >= least) found.chosen = i;
  }
}

}  // namespace detail
}  // namespace coppice
