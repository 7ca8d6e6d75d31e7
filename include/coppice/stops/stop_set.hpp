// Any number of stops, asked as one. A question that none of them answers compiles to nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "coppice/stops/stop.hpp"

namespace coppice::detail {

/// A stop's place in `TreeParts::stop_names`.
using StopId = std::uint16_t;

template <class S>
concept WantsTrend = requires(const S& stop) {
  stop.wants_trend(0U);
};

template <Stop S>
struct NumberedStop {
  std::optional<S> stop;  ///< empty if it was switched off at run time
  StopId id = 0;
};

template <Stop... Stops>
class StopSet {
 public:
  template <class Question>
  static constexpr bool may_answer = (Answers<Stops, Question> || ...);

  explicit StopSet(const NumberedStop<Stops>&... stops) : stops_(stops...) {}

  /// The first stop that says no.
  template <class Question>
  std::optional<StopId> operator()([[maybe_unused]] const Question& question) const {
    std::optional<StopId> refusal;
    each([&]<class S>(const S& stop, [[maybe_unused]] StopId id) {
      if constexpr (Answers<S, Question>) {
        if (!refusal && stop(question)) refusal = id;
      }
    });
    return refusal;
  }

  /// Whether a stop that is switched on answers the question.
  template <class Question>
  [[nodiscard]] bool answers() const {
    bool any = false;
    each([&]<class S>(const S& /*stop*/, StopId /*id*/) { any = any || Answers<S, Question>; });
    return any;
  }

  static constexpr bool may_want_trend = (WantsTrend<Stops> || ...);

  [[nodiscard]] bool wants_trend(std::uint32_t feature) const {
    bool any = false;
    each([&]<class S>([[maybe_unused]] const S& stop, StopId /*id*/) {
      if constexpr (WantsTrend<S>) any = any || stop.wants_trend(feature);
    });
    return any;
  }

  /// Only the stops that answer `Question`, so that code which asks nothing else is compiled once
  /// for all learners that have the same ones.
  template <class Question>
  [[nodiscard]] auto only() const {
    [[maybe_unused]] const auto keep = []<class S>(const NumberedStop<S>& numbered) {
      if constexpr (Answers<S, Question>) {
        return std::tuple<NumberedStop<S>>(numbered);
      } else {
        return std::tuple<>();
      }
    };
    return std::apply(
        []<class... Kept>(const NumberedStop<Kept>&... kept) { return StopSet<Kept...>(kept...); },
        std::apply([&](const auto&... all) { return std::tuple_cat(keep(all)...); }, stops_));
  }

  /// The names of the stops that are switched on, by `StopId`.
  [[nodiscard]] std::vector<std::string> names() const {
    std::vector<std::string> all;
    each([&]<class S>(const S& /*stop*/, StopId /*id*/) {
      if constexpr (requires { std::string(S::name); }) {
        all.emplace_back(S::name);
      } else {
        all.emplace_back("custom stop");
      }
    });
    return all;
  }

 private:
  template <class Function>
  void each(const Function& function) const {
    std::apply(
        [&](const auto&... all) { ((all.stop ? function(*all.stop, all.id) : void()), ...); },
        stops_);
  }

  std::tuple<NumberedStop<Stops>...> stops_;
};

/// Numbers the stops that are switched on.
template <Stop... Stops>
StopSet<Stops...> make_stop_set(const std::optional<Stops>&... stops) {
  [[maybe_unused]] StopId next = 0;
  return StopSet<Stops...>{NumberedStop<Stops>{stops, stops ? next++ : StopId{0}}...};
}

}  // namespace coppice::detail
