// The names that an exported header puts into its user's program.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "coppice/data/error.hpp"
#include "coppice/data/number_text.hpp"
#include "coppice/data/random.hpp"

namespace coppice::detail::cpp {

inline constexpr std::string_view keywords =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t"
    " char32_t class co_await co_return co_yield compl concept const const_cast consteval constexpr"
    " constinit continue contract_assert decltype default delete do double dynamic_cast else enum"
    " explicit export extern false float for friend goto if inline int long mutable namespace new"
    " noexcept not not_eq nullptr operator or or_eq private protected public register"
    " reinterpret_cast requires return short signed sizeof static static_assert static_cast struct"
    " switch template this thread_local throw true try typedef typeid typename typeof union"
    " unsigned using virtual void volatile wchar_t while xor xor_eq ";

inline bool is_among(std::string_view name, std::string_view words) {
  return words.find(message({" ", name, " "})) != std::string_view::npos;
}

/// Whether every program, a compiler or the headers that the export includes may use the name.
inline bool is_reserved(std::string_view name) {
  using Parts = std::initializer_list<std::string_view>;
  const auto is_like = [&](Parts starts, Parts ends) {
    return std::ranges::any_of(starts, [&](auto start) { return name.starts_with(start); }) &&
           std::ranges::any_of(ends, [&](auto end) { return name.ends_with(end); });
  };
  return name.starts_with('_') || name.find("__") != std::string_view::npos ||
         is_among(name, " main std posix linux unix i386 WIN32 NULL size_t ptrdiff_t ") ||
         is_like({"int", "uint"}, {"_t"}) ||
         is_like({"INT", "UINT", "SIZE_", "PTRDIFF_", "SIG_ATOMIC_", "WCHAR_", "WINT_"},
                 {"_MIN", "_MAX", "_WIDTH"});
}

inline void check_namespace(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  constexpr std::string_view allowed =
      "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
  const auto refuse_if = [&](bool wrong, const char* why) {
    if (wrong) fail<OptionError>({"the namespace is \"", name, "\", ", why});
  };
  refuse_if(name.empty() || name.find_first_of(digits) == 0 ||
                name.find_first_not_of(allowed) != std::string_view::npos,
            "expected a C++ identifier");
  refuse_if(is_among(name, keywords), "which is a keyword of C++");
  refuse_if(is_reserved(name), "which C++ or its compilers reserve");
}

/// Digits that tell one text from another, the same on every platform.
inline std::string fingerprint(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char letter : text) hash = Random(hash ^ static_cast<unsigned char>(letter)).next();
  return number_text(hash);
}

}  // namespace coppice::detail::cpp
