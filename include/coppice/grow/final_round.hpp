// Picks a node's split from the finalists that its features have put forward.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "coppice/criteria/criterion.hpp"
#include "coppice/grow/plan.hpp"
#include "coppice/grow/scan/prepare.hpp"
#include "coppice/grow/scan/targets.hpp"
#include "coppice/grow/split.hpp"

namespace coppice::detail {

class FinalRound {
 public:
  /// The greatest gain wins, unless the criterion is a `Chooser`.
  template <class Rules>
  std::optional<Winner> choose(const Rules& rules, const Ground& ground, const Targets& targets,
                               std::span<Split> finalists) {
    using C = decltype(Rules::criterion);
    line_up(finalists, targets, rules.thresholds.is_penalised(), ground.case_weight());
    if constexpr (Chooser<C>) {
      contenders_.clear();
      for (const Split* split : line_) {
        contenders_.push_back({true_gain<C>(targets, split->gain), split->split_information,
                               split->test == Test::categories ? split->branches : 0});
      }
      return rules.criterion.choose({contenders_, ground.weight / ground.case_weight(),
                                     ground.survey.fewest_categories(),
                                     true_gain<C>(targets, targets.margin)});
    } else {
      if (line_.empty()) return std::nullopt;
      std::size_t best = 0;
      for (std::size_t i = 1; i < line_.size(); ++i) {
        if (line_[i]->gain > line_[best]->gain + targets.margin) best = i;
      }
      return Winner{best, true_gain<C>(targets, line_[best]->gain)};
    }
  }

  [[nodiscard]] Split& split_of(const Winner& winner) const { return *line_[winner.index]; }

 private:
  /// Lists the best finalist of each feature that survives its penalty, in order.
  void line_up(std::span<Split> finalists, const Targets& targets, bool is_penalised,
               double case_weight) {
    line_.clear();
    for (Split& split : finalists) {
      if (is_penalised && split.test == Test::threshold) {
        split.gain -= std::log2(static_cast<double>(split.alternatives)) *
                      (case_weight * targets.weight_scale);
        if (split.gain < targets.margin) continue;
      }
      if (split.gain <= targets.noise) split.gain = 0;
      const auto follows = [&](const Split* other) {
        return other->precedence() < split.precedence();
      };
      line_.insert(std::partition_point(line_.begin(), line_.end(), follows), &split);
    }
    drop_repeats(targets.margin);
  }

  /// A feature with missing values may have come twice, once for each side that they can join.
  void drop_repeats(double margin) {
    std::size_t kept = 0;
    for (Split* split : line_) {
      if (kept == 0 || line_[kept - 1]->feature != split->feature) {
        line_[kept++] = split;
      } else if (split->gain > line_[kept - 1]->gain + margin) {
        line_[kept - 1] = split;
      }
    }
    line_.resize(kept);
  }

  std::vector<Split*> line_;
  std::vector<Contender> contenders_;
};

}  // namespace coppice::detail
