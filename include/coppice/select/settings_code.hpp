// `Settings` as a line of C++.
#pragma once

#include <Eigen/Core>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/explain/value_text.hpp"
#include "coppice/select/settings.hpp"

namespace coppice {
namespace detail {

/// Empty if there is no pruner.
inline std::string pruner_code(const Settings& s) {
  switch (pruning_of(s)) {
    case Pruning::none:
      return s.algorithm == Algorithm::c45 ? "Collapse{}" : "";
    case Pruning::error_based:
      return message(
          {"ErrorBased{", exact_text(s.confidence), s.subtree_raising ? "}" : ", false}"});
    case Pruning::reduced_error:
      return "ReducedError{}";
    case Pruning::cost_complexity:
      break;
  }
  return message({"CostComplexity{", exact_text(s.alpha),
                  s.cost == Cost::impurity ? "}" : ", Cost::misclassification}"});
}

/// "1, 2, 3".
template <class Numbers>
std::string list_code(const Numbers& numbers) {
  std::string code;
  for (const auto number : numbers) code += message({code.empty() ? "" : ", ", number});
  return code;
}

inline std::string costs_code(const CostMatrix& policy) {
  std::string code;
  for (const auto& [actual, predicted, cost] : policy.listed) {
    code += message({code.empty() ? "{" : ", {", actual, ", ", predicted, ", ", cost, "}"});
  }
  if (!code.empty()) return ".listed = {" + code + '}';
  for (const auto& row : policy.costs.rowwise()) {
    code += (code.empty() ? "{" : ", {") + list_code(row) + '}';
  }
  return "Eigen::MatrixXd{" + code + '}';
}

/// The policies that change how splits are searched, classes weighted or leaves smoothed.
inline void add_refinements(const Settings& s, std::vector<std::string>& codes) {
  const auto add = [&](std::initializer_list<MessagePart> parts) {
    codes.push_back(message(parts));
  };
  if (const auto& p = s.lookahead) {
    add({"Lookahead{", list_code(std::array{p->levels, p->features, p->quantiles}), "}"});
  }
  if (const auto& p = s.max_features) {
    add({"MaxFeatures{", p->count, ", ", number_text(p->seed), "U}"});
  }
  if (s.surrogates) add({"Surrogates{", s.surrogates->count, "}"});
  if (const auto& p = s.monotonic) {
    add({"Monotonic{{", list_code(p->increasing), "}, {", list_code(p->decreasing), "}",
         p->class_index ? message({", ", *p->class_index}) : "", "}"});
  }
  if (s.balanced_classes) add({"BalancedClasses{}"});
  if (s.class_weights) add({"ClassWeights{{", list_code(s.class_weights->weights), "}}"});
  if (s.cost_matrix) add({"CostMatrix{", costs_code(*s.cost_matrix), "}"});
  if (s.shrinkage) add({"Shrinkage{", s.shrinkage->strength, "}"});
  if (s.laplace) add({"Laplace{", s.laplace->count, "}"});
}

inline std::vector<std::string> policy_codes(const Settings& s) {
  constexpr std::array criteria{"Gini{}",         "Entropy{}",       "GainRatio{}",
                                "SquaredError{}", "AbsoluteError{}", "Poisson{}"};
  std::vector<std::string> codes;
  const auto add = [&](const char* name, const auto& limit) {
    if (limit) codes.push_back(message({name, "{", exact_text(*limit), "}"}));
  };
  if (s.criterion) codes.emplace_back(criteria[static_cast<std::size_t>(*s.criterion)]);
  add("MaxDepth", s.max_depth);
  add("MinSamplesSplit", s.min_samples_split);
  add("MinSamplesLeaf", s.min_samples_leaf);
  add("MinWeightFractionLeaf", s.min_weight_fraction_leaf);
  add("MinCases", s.min_cases);
  add("MinGain", s.min_gain);
  add("MinImpurityDecrease", s.min_impurity_decrease);
  add("MaxLeaves", s.max_leaves);
  if (s.validation_stop) codes.emplace_back("ValidationStop{}");
  if (const std::string pruner = pruner_code(s); !pruner.empty()) codes.push_back(pruner);
  if (s.merge_leaves) codes.emplace_back("MergeLeaves{}");
  if (s.validation_stop || s.pruning == Pruning::reduced_error) {
    codes.push_back(
        message({"HoldOut{", s.hold_out.share, ", ", number_text(s.hold_out.seed), "U}"}));
  }
  add_refinements(s, codes);
  return codes;
}

}  // namespace detail

/// The learner that fits the same tree, such as "cart(Entropy{}, MaxDepth{4})".
inline std::string to_code(const Settings& settings) {
  constexpr std::array presets{"cart(", "c45(", "id3("};
  std::string code = presets[static_cast<std::size_t>(settings.algorithm)];
  for (const std::string& policy : detail::policy_codes(settings)) {
    code += code.back() == '(' ? policy : ", " + policy;
  }
  return code + ')';
}

}  // namespace coppice
