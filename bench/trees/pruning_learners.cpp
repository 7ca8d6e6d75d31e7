// Gini and C4.5 trees with the one pruning method that `prune` names.
#include <cstdint>

#include "trees/learners.hpp"

namespace bench {
namespace {

using namespace coppice;

enum class Method : std::uint8_t { none, collapse, error, reduced, complexity, merge, validation };

/// The held-out rows are extra ones, a third as many, so every method grows from the same rows.
template <class Preset>
Fit pruned(const Spec& spec, const Preset& preset) {
  const auto chosen = spec.choice<Method>("prune", "none",
                                          {{"none", Method::none},
                                           {"collapse", Method::collapse},
                                           {"error-based", Method::error},
                                           {"reduced-error", Method::reduced},
                                           {"cost-complexity", Method::complexity},
                                           {"merge-leaves", Method::merge},
                                           {"validation-stop", Method::validation}});
  const auto when = [&](Method method, auto policy) {
    return chosen == method ? std::optional(policy) : std::nullopt;
  };
  return fit_of(
      preset(max_depth(spec), threads(spec), HeldOutRows{generate(spec, rows_of(spec) / 3, 2)},
             when(Method::validation, ValidationStop{}), when(Method::collapse, Collapse{}),
             when(Method::error, ErrorBased{}), when(Method::reduced, ReducedError{}),
             when(Method::complexity, CostComplexity{.alpha = 1e-4}),
             when(Method::merge, MergeLeaves{})),
      &Input::labels);
}

Fit pruned_gini(const Spec& spec) {
  return pruned(spec, [](const auto&... policies) { return cart(policies...); });
}

Fit pruned_c45(const Spec& spec) {
  return pruned(spec, [](const auto&... policies) { return c45(policies...); });
}

[[maybe_unused]] const bool pruning_added =
    add_learners({{"pruned-gini", pruned_gini}, {"pruned-c45", pruned_c45}});

}  // namespace
}  // namespace bench
