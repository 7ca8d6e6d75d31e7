#include "support/allocations.hpp"

#include <cstddef>

#ifdef COPPICE_COUNTS_ALLOCATIONS

namespace {
thread_local int allocation_count = 0;
}  // namespace

// The linker's --wrap leaves the allocator itself in place, so the sanitizers still see it.
void* real_malloc(std::size_t size) asm("__real_malloc");
void* counted_malloc(std::size_t size) asm("__wrap_malloc");
void* real_new(std::size_t size) asm("__real__Znwm");
void* counted_new(std::size_t size) asm("__wrap__Znwm");

void* counted_malloc(std::size_t size) {
  ++allocation_count;
  return real_malloc(size);
}

void* counted_new(std::size_t size) {
  ++allocation_count;
  return real_new(size);
}

int allocations_in(const std::function<void()>& work) {
  allocation_count = 0;
  work();
  return allocation_count;
}

#endif
