// What the parts of the builder pass to one another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "coppice/grow/columns/bins.hpp"
#include "coppice/grow/columns/columns.hpp"
#include "coppice/grow/columns/survey.hpp"
#include "coppice/grow/feature_draw.hpp"
#include "coppice/grow/split.hpp"
#include "coppice/grow/summary.hpp"
#include "coppice/grow/watch.hpp"
#include "coppice/stops/stop.hpp"
#include "coppice/tree/held_out.hpp"
#include "coppice/tree/parts.hpp"

namespace coppice::detail {

/// The policies that the search follows. `Filter` holds the stops that judge candidates.
template <class C, class Shape, class Thresholds, class Missing, class Filter>
struct SearchRules {
  C criterion;
  Shape shape;
  Thresholds thresholds;
  Missing missing;
  Filter filter;
  double tie_margin = 0;
  std::optional<MaxFeatures> max_features{};
};

/// The data that all nodes of one fit read.
struct Ground {
  const Columns& columns;
  const Survey& survey;
  const double* targets;
  const double* terms;  ///< see `Formula::tabulate`
  std::size_t rows;
  const TreeParts& tree;  ///< with no nodes yet
};

/// Everything that the builders of one fit share.
template <class Rules, class Stops>
struct Plan {
  const Rules& rules;
  const Stops& stops;
  const Ground& ground;
  const HeldOut* held_out;  ///< null unless a stop asks about held-out rows
  Progress& progress;
};

/// A node that is waiting to be split.
struct OpenNode {
  NodeId id = 0;
  NodeSummary facts;
  Summary summary;
  NodeRows rows;
  std::uint64_t path = 0;  ///< see `child_path`
  std::vector<Case> held_out{};
  std::shared_ptr<ClassBins> bins{};
};

/// The best split of a node, if `split.found()`, with its scores in the user's units.
struct Choice {
  Split split{};
  double gain = 0;
  double score = 0;
  double threshold = 0;
};

}  // namespace coppice::detail
