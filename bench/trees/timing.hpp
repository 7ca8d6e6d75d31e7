// How coppice and mlpack are timed: the best of as many calls as Google Benchmark makes.
#pragma once

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <ctime>
#include <exception>
#include <functional>
#include <iostream>
#include <limits>
#include <span>

#include "trees/spec.hpp"

namespace bench {

struct Measurement {
  const char* name;
  std::function<void()> call;
  std::function<void()> prepare = [] {};  ///< before each call, not timed
  std::function<void(benchmark::UserCounters&)> describe = [](benchmark::UserCounters&) {};
};

inline double cpu_seconds() {
  std::timespec now{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + 1e-9 * static_cast<double>(now.tv_nsec);
}

/// A measurement, with its best times over all of Google Benchmark's trial runs.
struct Timed {
  Measurement what;
  double best_cpu = std::numeric_limits<double>::infinity();
  double best_wall = std::numeric_limits<double>::infinity();

  void operator()(benchmark::State& state) {
    while (state.KeepRunning()) {
      what.prepare();
      const auto wall_start = std::chrono::steady_clock::now();
      const double cpu_start = cpu_seconds();
      what.call();
      const double cpu = cpu_seconds() - cpu_start;
      const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - wall_start;
      best_cpu = std::min(best_cpu, cpu);
      best_wall = std::min(best_wall, wall.count());
      state.SetIterationTime(cpu);
    }
    state.counters = {{"best_cpu", best_cpu}, {"best_wall", best_wall}};
    what.describe(state.counters);
  }
};

/// Repeats the call for about `seconds`, and reports the counters `best_cpu` and `best_wall`.
inline void add([[maybe_unused]] const Measurement& what, [[maybe_unused]] double seconds) {
#ifndef __clang_analyzer__  // It takes the benchmark that the library comes to own for a leak.
  benchmark::RegisterBenchmark(what.name, Timed{what})->UseManualTime()->MinTime(seconds);
#endif
}

/// The whole of `main`. `measure` adds the case's measurements and runs them,
/// in that order.
inline int run_case(int argc, char** argv, void (*measure)(const Spec&)) {
  benchmark::Initialize(&argc, argv);
  try {
    measure(Spec(std::span(argv, static_cast<std::size_t>(argc)).subspan(1)));
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}

}  // namespace bench
