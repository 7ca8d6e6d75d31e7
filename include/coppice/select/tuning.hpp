// What `tune` is given and what it finds. `select/tune.hpp` has the function.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "coppice/select/grid_text.hpp"
#include "coppice/select/settings.hpp"
#include "coppice/select/settings_code.hpp"
#include "coppice/select/trial.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {

struct TuneOptions {
  std::optional<Task> task{};      ///< that of the metric if it is given, else `likely_task`
  std::optional<Metric> metric{};  ///< accuracy or MSE unless given
  std::optional<int> folds{};      ///< 5 unless given, or as many as there are rows
  std::optional<int> repeats{};    ///< unless given, more for a smaller table
  std::uint64_t seed = 0;
  /// How many standard errors better a tree must score to be worth twice the leaves.
  double size_penalty = 0.25;
  Threads threads{};
  Watch watch{};
};

/// `chosen` is picked by `TuneOptions::size_penalty`, with a head start for the pruning that most
/// often does best. The validation scores picked the winner, so they overrate it. To learn how well
/// the tree predicts, `evaluate` it on rows that `tune` was not given.
struct Tuned : Comparison {
  Tree tree;                         ///< fitted to all the rows with `settings`
  Settings settings{};               ///< of the chosen trial; `to_code` writes them as C++
  std::vector<Settings> learners{};  ///< by trial
  Folds folds{};
};

/// The lines that end the report of a search: a caution, and the winner as C++.
inline std::string to_verdict(const Settings& winner) {
  return "The validation scores picked the winner, so they overrate it: test it on other rows.\n"
         "settings: " +
         to_code(winner) + '\n';
}

/// A table of the `most` best trials and the chosen one, then the settings as C++.
inline std::string to_text(const Tuned& tuned, std::size_t most = 10) {
  std::vector<std::size_t> order(tuned.trials.size());
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(detail::merit_of(tuned, a), b) > std::pair(detail::merit_of(tuned, b), a);
  });
  std::vector<detail::TextRow> rows{detail::with_trial_titles({"learner"}, tuned.metric)};
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    if (rank >= most && order[rank] != tuned.chosen) continue;
    rows.push_back(detail::with_trial({to_code(tuned.learners[order[rank]])}, tuned, order[rank]));
  }
  return detail::message({detail::aligned_text(rows), "\nThese are ", rows.size() - 1, " of ",
                          order.size(), " trials, each on ", tuned.folds.repeats, " x ",
                          tuned.folds.count, " folds.\n", to_verdict(tuned.settings)});
}

}  // namespace coppice
