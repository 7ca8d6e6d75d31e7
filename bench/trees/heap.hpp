// Counts what a call takes from the heap.
#pragma once

#include <cstdint>
#include <functional>

namespace bench {

struct HeapUse {
  std::int64_t allocations = 0;
  std::int64_t peak = 0;  ///< bytes, above the level before the call
  std::int64_t kept = 0;  ///< bytes, after the call
};

/// `call` must run on one thread. Needs the GNU C library, and throws without it.
HeapUse heap_use(const std::function<void()>& call);

}  // namespace bench
