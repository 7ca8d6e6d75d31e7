// A validation curve of `Settings`.
#pragma once

#include <algorithm>
#include <vector>

#include "coppice/select/axis.hpp"
#include "coppice/select/parameter.hpp"
#include "coppice/select/search/family.hpp"
#include "coppice/select/trial.hpp"

namespace coppice::detail {

inline std::vector<double> values_for(SettingsLearner learner, const Dataset& data,
                                      Parameter parameter) {
  constexpr int deepest = 30;
  if (parameter == Parameter::min_samples_leaf) return {1, 2, 3, 5, 10, 20, 50, 100};
  if (parameter == Parameter::min_samples_split) return {2, 5, 10, 20, 50, 100, 200};
  learner.settings.pruning = Pruning::none;
  if (parameter == Parameter::max_depth) learner.settings.max_depth = deepest;
  const Tree tree = learner.fit(data);
  if (parameter == Parameter::max_depth) return from_to(1, std::max(1, tree.depth()));
  if (parameter == Parameter::alpha) return alphas_for(tree, learner.settings.cost);
  std::vector<double> gains{0};
  for (const double share : {0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9}) {
    if (tree.root().score > 0) gains.push_back(two_digits(share * tree.root().score));
  }
  return gains;
}

/// The run-time form of `can_be_cut`. C4.5 always has a pruner, since it collapses.
inline bool can_be_had_by_cutting(const Settings& s) {
  const Pruning pruning = pruning_of(s);
  const bool is_local =
      !(s.max_leaves || s.lookahead || s.max_features || s.surrogates || s.monotonic ||
        s.balanced_classes || s.class_weights || s.cost_matrix || s.shrinkage || s.laplace);
  return is_local && s.algorithm != Algorithm::c45 && !s.merge_leaves &&
         (pruning == Pruning::none || pruning == Pruning::cost_complexity);
}

inline Comparison compare_points(const SettingsLearner& learner, const Dataset& data,
                                 const ParameterValues& sweep, const CrossValidation& how) {
  std::vector<Settings> points;
  points.reserve(sweep.values.size());
  for (const double value : sweep.values) {
    points.push_back(with(learner.settings, sweep.parameter, value));
  }
  if (sweep.parameter != Parameter::min_samples_leaf && can_be_had_by_cutting(points[0])) {
    CostComplexity{points[0].alpha}.check();
    const auto [least, most] = std::minmax_element(sweep.values.begin(), sweep.values.end());
    Settings grown = with(learner.settings, sweep.parameter,
                          sweep.parameter == Parameter::max_depth ? *most : *least);
    grown.pruning = Pruning::none;
    return compare_families({{{learner.fitter, grown}, points}}, data, how);
  }
  std::vector<Heat> heats;
  heats.reserve(points.size());
  for (const Settings& point : points) {
    heats.push_back(refitting_heat(heats.size(), SettingsLearner{learner.fitter, point}));
  }
  return run_heats(heats, data, learner.task(), how);
}

inline Grid run_sweep(const SettingsLearner& learner, const Dataset& data, ParameterValues sweep,
                      const CrossValidation& how) {
  how.folds.check();
  how.threads.check();
  if (sweep.values.empty()) sweep.values = values_for(learner, data, sweep.parameter);
  Grid curve{compare_points(learner, data, sweep, how), {name_of(sweep.parameter)}};
  for (const double value : sweep.values) curve.values.push_back({value});
  return curve;
}

}  // namespace coppice::detail
