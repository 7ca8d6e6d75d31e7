// The other criteria and algorithms.
#include "trees/learners.hpp"

namespace bench {
namespace {

Fit id3(const Spec& spec) {
  return fit_of(coppice::id3(max_depth(spec), threads(spec)), &Input::labels);
}

Fit c45(const Spec& spec) {
  return fit_of(coppice::c45(max_depth(spec), threads(spec)), &Input::labels);
}

[[maybe_unused]] const bool added =
    add_learners({{"entropy", cart_with<coppice::Entropy, &Input::labels>},
                  {"absolute-error", cart_with<coppice::AbsoluteError, &Input::targets>},
                  {"poisson", cart_with<coppice::Poisson, &Input::targets>},
                  {"id3", id3},
                  {"c45", c45}});

}  // namespace
}  // namespace bench
