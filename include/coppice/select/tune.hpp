// Tuning with learners that are chosen at run time. Like `select/fit.hpp`, this is slow to compile,
// so include it in one source file only.
#pragma once

#include <Eigen/Core>
#include <span>

#include "coppice/select/fit.hpp"
#include "coppice/select/parameter.hpp"
#include "coppice/select/search/sweep.hpp"
#include "coppice/select/search/tuner.hpp"
#include "coppice/select/tuning.hpp"

namespace coppice {
namespace detail {

inline Tree fit_rows(const Settings& settings, const Presorted& table,
                     std::span<const Eigen::Index> rows) {
  return fit(settings, table, rows);
}

}  // namespace detail

/// Searches the algorithms and their pre- and postpruning by cross-validation, prefers the smaller
/// tree where scores are within noise, and fits the winner to all the rows. Throws `DataError` for
/// fewer than two rows.
inline Tuned tune(const Dataset& data, const TuneOptions& options = {}) {
  return detail::run_tuner(detail::fit_rows, data, options);
}

/// Cross-validates `settings` with each value of one parameter, as `grid_search` does for a learner
/// that is written out.
inline Grid validation_curve(const Settings& settings, const Dataset& data,
                             const ParameterValues& sweep, const CrossValidation& how = {}) {
  return detail::run_sweep({detail::fit_rows, settings}, data, sweep, how);
}

}  // namespace coppice
