// The other criteria and algorithms.
#include "trees/learners.hpp"

namespace bench {
namespace {

Fit preset_id3(const Spec& spec) {
  return fit_of(coppice::id3(max_depth(spec), threads(spec)), &Input::labels);
}

Fit preset_c45(const Spec& spec) {
  return fit_of(coppice::c45(max_depth(spec), threads(spec)), &Input::labels);
}

[[maybe_unused]] const bool other_added =
    add_learners({{"entropy", cart_with<coppice::Entropy, &Input::labels>},
                  {"absolute-error", cart_with<coppice::AbsoluteError, &Input::targets>},
                  {"poisson", cart_with<coppice::Poisson, &Input::targets>},
                  {"id3", preset_id3},
                  {"c45", preset_c45}});

}  // namespace
}  // namespace bench
