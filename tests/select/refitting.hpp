// The slow twin of all shared work: copy each fold's rows, fit, predict and score.
#pragma once

#include <cstddef>

#include "coppice/select/search/family.hpp"
#include "support/catch.hpp"
#include "support/fit.hpp"

/// All of a trial but its validation mean and standard error, which follow from its fold scores.
template <class Fit>
coppice::Trial refitted_by(const Fit& fit, coppice::Task task, const coppice::Dataset& data,
                           const coppice::CrossValidation& how) {
  using namespace coppice;
  const Metric metric = detail::metric_for(task, how.metric);
  const FoldPlan folds(data, task, how.folds);
  const auto count = static_cast<double>(folds.size());
  Trial trial;
  for (std::size_t i = 0; i < folds.size(); ++i) {
    const Dataset training = data.select_rows(folds[i].training);
    const Tree tree = fit(training);
    const auto score = [&](const Dataset& rows) {
      if (!detail::needs_probabilities(metric)) {
        return detail::measure(metric, rows.targets(),
                               detail::predictions_of(tree, rows.features()), rows.weights());
      }
      const Eigen::MatrixXd odds = ClassificationTree(tree).predict_proba(rows);
      return (metric == Metric::roc_auc ? roc_auc : log_loss)(rows.targets(), odds, tree.labels(),
                                                              rows.weights());
    };
    trial.fold_scores.push_back(score(data.select_rows(folds[i].validation)));
    trial.training += score(training) / count;
    trial.depth += tree.depth() / count;
    trial.leaves += tree.leaf_count() / count;
  }
  return trial;
}

inline coppice::Trial refitted(const coppice::Settings& settings, const coppice::Dataset& data,
                               const coppice::CrossValidation& how) {
  const auto fit = [&](const coppice::Dataset& rows) { return fit_with(settings, rows); };
  return refitted_by(fit, coppice::detail::SettingsLearner{fit_with, settings}.task(), data, how);
}

inline void check_same(const coppice::Trial& found, const coppice::Trial& wanted) {
  const auto near = [](double value) { return Approx(value).epsilon(1e-10).margin(1e-12); };
  REQUIRE(found.fold_scores.size() == wanted.fold_scores.size());
  for (std::size_t i = 0; i < found.fold_scores.size(); ++i) {
    CHECK(found.fold_scores[i] == near(wanted.fold_scores[i]));
  }
  CHECK(found.training == near(wanted.training));
  CHECK(found.depth == near(wanted.depth));
  CHECK(found.leaves == near(wanted.leaves));
}
