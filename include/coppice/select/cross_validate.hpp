// k-fold cross-validation of one learner.
#pragma once

#include <Eigen/Core>
#include <concepts>
#include <span>

#include "coppice/data/dataset.hpp"
#include "coppice/grow/presorted.hpp"
#include "coppice/select/search/heats.hpp"
#include "coppice/select/trial.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {

/// Any `Learner`, or a type of your own that fits some rows of a table as one does.
template <class L>
concept FoldLearner = requires(const L& learner, const Presorted& table,
                               std::span<const Eigen::Index> rows) {
  { L::task } -> std::convertible_to<Task>;
  { learner.fit(table, rows) } -> std::convertible_to<Tree>;
};

/// Fits `learner` to each fold's training rows and scores it on the others, by their weights.
/// Throws `DataError` for fewer rows than folds, and `OptionError` for a metric of the other task.
template <FoldLearner L>
Trial cross_validate(const L& learner, const Dataset& data, const CrossValidation& how = {}) {
  return detail::run_heats({detail::refitting_heat(0, learner)}, data, L::task, how).trials.front();
}

}  // namespace coppice
