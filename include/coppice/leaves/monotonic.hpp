// Monotonic constraints: a stop that rejects thresholds which go the wrong way, and a last pass
// that keeps the subtrees beneath them from crossing.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "coppice/data/error.hpp"
#include "coppice/leaves/clipping.hpp"
#include "coppice/stops/stop.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice {

/// As one of these numeric features rises and the others stay as they are, the prediction never
/// falls, or never rises. With two classes that is the probability of one of them. Features are
/// given by index. It holds whatever other values are missing, so these features are never
/// surrogates.
struct Monotonic {
  static constexpr const char* name = "Monotonic";
  std::vector<std::size_t> increasing{};
  std::vector<std::size_t> decreasing{};
  /// That class, in the order of `Tree::labels()`: the second unless given.
  std::optional<std::size_t> class_index{};

  /// 1, -1, or 0 for a feature that is free.
  [[nodiscard]] int direction(std::size_t feature) const {
    const auto has = [&](const auto& list) {
      return std::find(list.begin(), list.end(), feature) != list.end();
    };
    return (has(increasing) ? 1 : 0) - (has(decreasing) ? 1 : 0);
  }

  /// Throws `OptionError` unless the constraints suit a tree with this schema and these classes.
  void check(const TreeParts& tree) const {
    if (tree.labels.size() > 2) {
      detail::fail<OptionError>({"Monotonic is for regression or two classes, but the data has ",
                                 tree.labels.size(), " classes"});
    }
    if (class_index) {
      detail::check_option(!tree.labels.empty() && *class_index < 2, "Monotonic: the class",
                           static_cast<double>(*class_index),
                           tree.labels.empty() ? "none in regression" : "0 or 1");
    }
    const auto& features = tree.schema.features;
    for (const auto* list : {&increasing, &decreasing}) {
      for (const std::size_t feature : *list) {
        detail::check_option(feature < features.size(), "Monotonic: a feature",
                             static_cast<double>(feature), "the index of a feature");
        if (!features[feature].is_categorical() && direction(feature) != 0) continue;
        detail::fail<OptionError>({"Monotonic: \"", features[feature].name,
                                   direction(feature) == 0
                                       ? "\" is both increasing and decreasing"
                                       : "\" is categorical, expected a numeric feature"});
      }
    }
  }

  [[nodiscard]] bool wants_trend(std::size_t feature) const { return direction(feature) != 0; }
  bool operator()(const Candidate& split) const {
    return split.trend * direction(split.feature) * (class_index == 0U ? -1 : 1) < 0;
  }

  /// Notes the constraints in the tree, and clips its nodes to them.
  void enforce(TreeParts& tree) const {
    const auto index =
        static_cast<std::uint32_t>(tree.labels.size() == 2 ? class_index.value_or(1) : 0);
    for (std::uint32_t feature = 0; feature < tree.schema.features.size(); ++feature) {
      if (direction(feature) != 0) {
        tree.constraints.push_back({feature, direction(feature) > 0, index});
      }
    }
    detail::clip_to_constraints(tree);
  }
};
static_assert(Stop<Monotonic>);

}  // namespace coppice
