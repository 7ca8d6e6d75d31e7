// ID3, C4.5 and CART, each a list of policies. A preset takes more policies, in any order. A stop
// adds to its stops, replacing only one of the same type; any other policy replaces the one of its
// kind.
#pragma once

#include <concepts>
#include <tuple>
#include <type_traits>
#include <utility>

#include "coppice/criteria/entropy.hpp"
#include "coppice/criteria/gain_ratio.hpp"
#include "coppice/criteria/gini.hpp"
#include "coppice/grow/shapes/branch_per_category.hpp"
#include "coppice/grow/shapes/category_subsets.hpp"
#include "coppice/learner.hpp"
#include "coppice/mistakes.hpp"
#include "coppice/policies.hpp"
#include "coppice/prune/error_based.hpp"
#include "coppice/stops/gain.hpp"
#include "coppice/stops/size.hpp"

namespace coppice {

namespace detail {

inline constexpr std::tuple cart_preset{Gini{}, CategorySubsets{}, Midpoint{}, LearnMissing{}};
inline constexpr std::tuple id3_preset{Entropy{},      BranchPerCategory{}, Midpoint{},
                                       ShareMissing{}, MinGain{1e-6},       MinWholeRows{1}};
inline constexpr std::tuple c45_preset{GainRatio{},     BranchPerCategory{}, TrainingValue{},
                                       ShareMissing{},  TieMargin{1e-6},     MinCases{2},
                                       MinWholeRows{1}, ErrorBased{}};

/// Whether `Given` takes the place of the preset's `Default`.
template <class Given, class Default>
consteval bool replaces() {
  const Role role = role_of<Given>;
  return role == Role::stop ? std::same_as<Plain<Given>, Default> : role == role_of<Default>;
}

/// A tuple that holds `value` if `Keep`, and is empty otherwise.
template <bool Keep, class T>
auto keep_if([[maybe_unused]] T&& value) {
  if constexpr (Keep) {
    return std::tuple<std::decay_t<T>>(std::forward<T>(value));
  } else {
    return std::tuple<>();
  }
}

/// Those of the preset's policies that the given ones do not replace.
template <class... Given, class... Preset>
auto kept_from(const std::tuple<Preset...>& preset) {
  const auto unless_replaced = []<class P>(const P& policy) {
    return keep_if<!(replaces<Given, P>() || ...)>(policy);
  };
  return std::tuple_cat(unless_replaced(std::get<Preset>(preset))...);
}

template <class... Kept, class... Given>
Learner<Given..., Kept...> complete(const std::tuple<Kept...>& kept, Given... given) {
  return Learner<Given..., Kept...>(std::move(given)..., std::get<Kept>(kept)...);
}

template <class Kept, class... Given>
inline constexpr Mistake mistake_beside = Mistake::none;
template <class... Kept, class... Given>
inline constexpr Mistake mistake_beside<std::tuple<Kept...>, Given...> =
    mistake_among<Given..., Kept...>();

template <const auto& Preset, class... Given>
inline constexpr Mistake mistake_in =
    mistake_beside<decltype(kept_from<Given...>(Preset)), Given...>;

template <const auto& Preset, class... Given>
concept Accepts = (mistake_in<Preset, Given...> == Mistake::none);

}  // namespace detail

/// CART (Breiman and others, 1984): binary splits by Gini impurity, grown in full.
template <Policy... Given>
requires detail::Accepts<detail::cart_preset, Given...>
auto cart(Given... given) {
  return detail::complete(detail::kept_from<Given...>(detail::cart_preset), std::move(given)...);
}

/// ID3 (Quinlan, 1986): a branch per category by information gain, until no split gains anything.
template <Policy... Given>
requires detail::Accepts<detail::id3_preset, Given...>
auto id3(Given... given) {
  return detail::complete(detail::kept_from<Given...>(detail::id3_preset), std::move(given)...);
}

/// C4.5 (Quinlan, 1993), as Weka's J48 does it: the gain ratio, and error-based pruning.
template <Policy... Given>
requires detail::Accepts<detail::c45_preset, Given...>
auto c45(Given... given) {
  return detail::complete(detail::kept_from<Given...>(detail::c45_preset), std::move(given)...);
}

// What a call with a `Mistake` meets.
template <class... Given,
          Mistake Why = detail::only_if<detail::mistake_in<detail::cart_preset, Given...>>>
void cart(Given...) = delete;
template <class... Given,
          Mistake Why = detail::only_if<detail::mistake_in<detail::id3_preset, Given...>>>
void id3(Given...) = delete;
template <class... Given,
          Mistake Why = detail::only_if<detail::mistake_in<detail::c45_preset, Given...>>>
void c45(Given...) = delete;

}  // namespace coppice
