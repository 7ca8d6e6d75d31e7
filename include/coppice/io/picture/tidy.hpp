// A tidy layout in the manner of Reingold and Tilford (1981): subtrees are packed as closely as
// their outlines allow, and a parent is centred on its children. It takes linear time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <utility>
#include <vector>

namespace coppice::detail {

/// A node to place along its level. Parents come before their children, and siblings are in order.
struct TidyNode {
  std::size_t parent = 0;
  double size = 0;  ///< along the level, with the space around it
};

/// The room that a subtree, or a run of sibling subtrees, takes on each level.
class Contour {
 public:
  /// Adds a top level of `size` around 0.
  void crown(double size) { levels_.push_back({-size / 2 - shift_, size / 2 - shift_}); }

  void move(double distance) { shift_ += distance; }

  /// Places `next` just clear of this, takes it in, and returns how far it moved. The work is that
  /// of the shallower of the two, which keeps the whole layout linear.
  double append(Contour next) {
    const std::size_t shared = std::min(levels_.size(), next.levels_.size());
    double distance = shared == 0 ? 0 : std::numeric_limits<double>::lowest();
    for (std::size_t i = 0; i < shared; ++i) {
      distance = std::max(distance, (level(i).end + shift_) - (next.level(i).begin + next.shift_));
    }
    next.move(distance);
    if (next.levels_.size() > levels_.size()) std::swap(*this, next);
    for (std::size_t i = 0; i < shared; ++i) {
      level(i).begin = std::min(level(i).begin, next.level(i).begin + next.shift_ - shift_);
      level(i).end = std::max(level(i).end, next.level(i).end + next.shift_ - shift_);
    }
    return distance;
  }

 private:
  struct Span {
    double begin;
    double end;
  };

  Span& level(std::size_t from_top) { return levels_[levels_.size() - 1 - from_top]; }

  std::vector<Span> levels_;  ///< deepest first, each to be moved by `shift_`
  double shift_ = 0;
};

/// The centre of each node along its level. The first of them begins at 0.
inline std::vector<double> tidy_centres(const std::vector<TidyNode>& nodes) {
  // Going backwards finishes a node's children before it, last child first, so this lays the tree
  // out mirrored. `places` are relative to a node's last child until the second loop.
  std::vector<Contour> below(nodes.size());
  std::vector<double> places(nodes.size());
  std::vector<double> middles(nodes.size());
  for (std::size_t i = nodes.size(); i-- > 1;) {
    below[i].move(-middles[i]);
    below[i].crown(nodes[i].size);
    places[i] = below[nodes[i].parent].append(std::move(below[i]));
    middles[nodes[i].parent] = places[i] / 2;
  }
  double first = -nodes.front().size / 2;
  for (std::size_t i = 1; i < nodes.size(); ++i) {
    places[i] = places[nodes[i].parent] - (places[i] - middles[nodes[i].parent]);
    first = std::min(first, places[i] - nodes[i].size / 2);
  }
  for (double& place : places) place -= first;
  return places;
}

}  // namespace coppice::detail
