// The two learners that are compared with the peers, and between compiler settings.
#include "trees/learners.hpp"

namespace bench {
namespace {

[[maybe_unused]] const bool plain_added =
    add_learners({{"gini", cart_with<coppice::Gini, &Input::labels>},
                  {"squared-error", cart_with<coppice::SquaredError, &Input::targets>}});

}  // namespace
}  // namespace bench
