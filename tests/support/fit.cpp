#include "support/fit.hpp"

#include "coppice/select/fit.hpp"

using namespace coppice;

Tree fit_with(const Settings& settings, const Dataset& data, int threads, const Watch& watch) {
  FitContext context;
  context.threads = Threads{threads};
  context.watch = watch;
  return fit(settings, data, context);
}

Tree fit_with(const Settings& settings, const Dataset& data, const Dataset& held_out, int threads) {
  FitContext context;
  context.threads = Threads{threads};
  context.held_out = HeldOutRows{held_out};
  return fit(settings, data, context);
}

Tree fit_with(const Settings& settings, const Presorted& table,
              std::span<const Eigen::Index> rows) {
  return fit(settings, table, rows);
}
