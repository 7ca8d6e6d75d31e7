// Generators that run a test once for each learner, and tables to suit each.
#pragma once

#include <cstdint>

#include "coppice/select/settings.hpp"
#include "support/catch.hpp"
#include "support/naive/tally.hpp"
#include "support/random_table.hpp"

inline coppice::Algorithm each_algorithm() {
  using coppice::Algorithm;
  return GENERATE(Algorithm::cart, Algorithm::id3, Algorithm::c45);
}

/// `cart` and `id3` with every criterion, and `c45` with its own; none of them prunes.
inline coppice::Settings each_learner() {
  using coppice::CriterionName;
  coppice::Settings settings{.algorithm = each_algorithm(), .pruning = coppice::Pruning::none};
  if (settings.algorithm == coppice::Algorithm::c45) return settings;
  settings.criterion =
      GENERATE(CriterionName::gini, CriterionName::entropy, CriterionName::gain_ratio,
               CriterionName::squared_error, CriterionName::absolute_error, CriterionName::poisson);
  return settings;
}

/// A table for the task of `settings`, with at most so many rows and features and 30 classes. Each
/// learner draws a different one.
inline TableRecipe recipe_for(const coppice::Settings& settings, std::uint64_t seed, int rows,
                              int features) {
  const auto criterion = criterion_of(settings);
  const std::uint64_t learner =
      10 * static_cast<std::uint64_t>(settings.algorithm) + static_cast<std::uint64_t>(criterion);
  return TableRecipe::drawn(100 * seed + learner, rows, features,
                            naive::is_regression(criterion) ? 0 : 30);
}

/// Limits the depth of `id3` where it shares rows, since its tree can then grow exponentially.
inline coppice::Settings bounded(coppice::Settings settings, const TableRecipe& recipe) {
  if (settings.algorithm == coppice::Algorithm::id3 && recipe.missing_share > 0) {
    settings.max_depth = settings.max_depth.value_or(6);
  }
  return settings;
}
