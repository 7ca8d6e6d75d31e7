// Collects the splits that one thread finds at a node.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "coppice/criteria/lanes.hpp"
#include "coppice/grow/split.hpp"

namespace coppice::detail {

/// Usually all features compete for one place, so each has a high bar to clear from the start.
/// Where features are compared by more than their gain, each gets a place of its own.
class Finalists {
 public:
  void start(bool each_feature) { each_feature_ = each_feature; }

  /// Where the feature in one lane of the current group competes.
  Split& place(std::size_t lane) { return places_[each_feature_ ? lane : 0]; }

  void end_group(std::size_t lanes) {
    for (std::size_t lane = 0; each_feature_ && lane < lanes; ++lane) keep(places_[lane]);
  }

  /// The features searched after this start from a clean slate.
  void end_task() { keep(places_[0]); }

  /// Moves the finalists to `all`, and the reason for any refusal to `none`.
  void hand_in(std::vector<Split>& all, Split& none) {
    end_task();
    for (Split& split : kept_) all.push_back(std::move(split));
    kept_.clear();
    none.note_refusal(std::exchange(refused_.refusal, std::nullopt));
  }

 private:
  void keep(Split& place) {
    refused_.note_refusal(place.refusal);
    if (place.found()) kept_.push_back(std::move(place));
    place = {};
  }

  bool each_feature_ = false;
  std::array<Split, lane_count> places_;
  std::vector<Split> kept_;
  Split refused_;
};

}  // namespace coppice::detail
