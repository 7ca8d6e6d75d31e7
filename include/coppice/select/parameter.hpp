// The numbers of `Settings` that a validation curve can vary.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "coppice/select/axis.hpp"
#include "coppice/select/settings.hpp"
#include "coppice/stops/gain.hpp"
#include "coppice/stops/size.hpp"

namespace coppice {

enum class Parameter : std::uint8_t {
  max_depth,
  min_samples_leaf,
  min_samples_split,
  min_gain,
  alpha,  ///< replaces the pruner by cost-complexity pruning
};

/// A parameter, and the values to try.
struct ParameterValues {
  Parameter parameter = Parameter::max_depth;
  std::vector<double> values{};  ///< if empty, a range that suits the data
};

inline const char* name_of(Parameter parameter) {
  constexpr std::array names{MaxDepth::name, MinSamplesLeaf::name, MinSamplesSplit::name,
                             MinGain::name, "alpha"};
  return names[static_cast<std::size_t>(parameter)];
}

/// `settings` with one parameter set. Throws `OptionError` for a senseless value.
inline Settings with(Settings settings, Parameter parameter, double value) {
  switch (parameter) {
    case Parameter::max_depth:
      settings.max_depth = over<MaxDepth>({value}).policies[0].limit;
      break;
    case Parameter::min_samples_leaf:
      settings.min_samples_leaf = over<MinSamplesLeaf>({value}).policies[0].limit;
      break;
    case Parameter::min_samples_split:
      settings.min_samples_split = over<MinSamplesSplit>({value}).policies[0].limit;
      break;
    case Parameter::min_gain:
      settings.min_gain = over<MinGain>({value}).policies[0].limit;
      break;
    case Parameter::alpha:
      settings.alpha = over<CostComplexity>({value}).policies[0].alpha;
      settings.pruning = Pruning::cost_complexity;
  }
  return settings;
}

}  // namespace coppice
