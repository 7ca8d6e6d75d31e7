// The procedure of `tune`.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "coppice/select/search/candidates.hpp"
#include "coppice/select/search/family.hpp"
#include "coppice/select/tuning.hpp"

namespace coppice::detail {

/// A small table is cheap to fit, and its scores depend most on how the folds fall.
inline Folds folds_for(const Dataset& data, const TuneOptions& options) {
  const std::size_t rows =
      weighted_cases(static_cast<std::size_t>(data.rows()), data.weights()).size();
  return {options.folds.value_or(static_cast<int>(std::clamp<std::size_t>(rows, 2, 5))),
          options.repeats.value_or(static_cast<int>(std::clamp<std::size_t>(5000 / rows, 1, 3))),
          options.seed};
}

/// A head start, in standard errors. On public tables, error-based pruning at its usual confidence
/// is more accurate than the best scorer of many trials, so others must beat it by more than noise.
inline double head_start(const Settings& learner, Metric metric) {
  if (metric != Metric::accuracy) return 0;
  if (learner.pruning != Pruning::error_based) return -1;
  return learner.confidence == ErrorBased{}.confidence ? 1 : 0;
}

/// The best trial after its head start and its penalty for size; then the smaller, then the first.
inline std::size_t winner_of(const Comparison& found, const std::vector<Settings>& learners,
                             double size_penalty) {
  const double noise = found.trials[found.best].standard_error;
  const auto standing = [&](std::size_t i) {
    const double leaves = found.trials[i].leaves;
    const double lead = head_start(learners[i], found.metric) - size_penalty * std::log2(leaves);
    return std::pair(merit_of(found, i) + noise * lead, -leaves);
  };
  std::size_t winner = 0;
  for (std::size_t i = 1; i < learners.size(); ++i) {
    if (standing(i) > standing(winner)) winner = i;
  }
  return winner;
}

inline Tuned run_tuner(Fitter fitter, const Dataset& data, const TuneOptions& options) {
  check_option(options.size_penalty >= 0 && std::isfinite(options.size_penalty), "the size penalty",
               options.size_penalty, "a finite value >= 0");
  const Task task =
      options.task.value_or(options.metric ? task_for(*options.metric) : likely_task(data));
  const CrossValidation how{.folds = folds_for(data, options),
                            .metric = metric_for(task, options.metric),
                            .threads = options.threads,
                            .watch = options.watch};
  how.folds.check();
  how.threads.check();
  Candidates candidates(fitter, data);
  const std::vector<Family> families = task == Task::classification ? candidates.for_classes()
                                       : how.metric == Metric::mean_absolute_error
                                           ? candidates.for_numbers(CriterionName::absolute_error)
                                           : candidates.for_numbers(CriterionName::squared_error);
  std::vector<Settings> learners;
  for (const Family& family : families) {
    learners.insert(learners.end(), family.members.begin(), family.members.end());
  }
  Comparison found = compare_families(families, data, how);
  found.chosen = winner_of(found, learners, options.size_penalty);
  const SettingsLearner winner{fitter, learners[found.chosen]};
  return {std::move(found), winner.fit(data), winner.settings, std::move(learners), how.folds};
}

}  // namespace coppice::detail
