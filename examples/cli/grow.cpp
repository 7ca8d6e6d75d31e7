#include "grow.hpp"

#include "coppice/select/fit.hpp"
#include "progress.hpp"

namespace cli {

using namespace coppice;

Tree grow(const Settings& settings, const Dataset& data, const std::optional<Dataset>& validation,
          Threads threads) {
  ProgressBar bar;
  const auto show = [&bar](double done) {
    bar.show(done);
    return true;
  };
  FitContext context{.threads = threads, .watch = Watch{show}};
  if (validation) context.held_out = HeldOutRows{*validation};
  return fit(settings, data, context);
}

}  // namespace cli
