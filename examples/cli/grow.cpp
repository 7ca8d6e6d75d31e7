#include "grow.hpp"

#include "coppice/select/fit.hpp"
#include "coppice/select/tune.hpp"
#include "progress.hpp"

namespace cli {

using namespace coppice;

namespace {

Watch watch_by(ProgressBar& bar) {
  return {[&bar](double done) {
    bar.show(done);
    return true;
  }};
}

}  // namespace

Tree grow(const Settings& settings, const Dataset& data, const std::optional<Dataset>& validation,
          Threads threads) {
  ProgressBar bar;
  FitContext context{.threads = threads, .watch = watch_by(bar)};
  if (validation) context.held_out = HeldOutRows{*validation};
  return fit(settings, data, context);
}

Tuned search(const Dataset& data, TuneOptions options) {
  ProgressBar bar;
  options.watch = watch_by(bar);
  return tune(data, options);
}

Grid search(const Settings& settings, const Dataset& data, const ParameterValues& varied,
            CrossValidation how) {
  ProgressBar bar;
  how.watch = watch_by(bar);
  return validation_curve(settings, data, varied, how);
}

}  // namespace cli
