// Stands in front of the GNU C library's allocator, which both `new` and Eigen call.
#include "trees/heap.hpp"

#include <algorithm>
#include <cstddef>
#include <stdexcept>

#ifdef __GLIBC__
#include <malloc.h>

namespace {

bench::HeapUse* counted = nullptr;

void* taken(void* block) {
  if (counted == nullptr) return block;
  ++counted->allocations;
  counted->kept += static_cast<std::int64_t>(malloc_usable_size(block));
  counted->peak = std::max(counted->peak, counted->kept);
  return block;
}

void* given_back(void* block) {
  if (counted != nullptr) counted->kept -= static_cast<std::int64_t>(malloc_usable_size(block));
  return block;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);
void __libc_free(void*);

void* malloc(std::size_t size) noexcept { return taken(__libc_malloc(size)); }
void* calloc(std::size_t count, std::size_t size) noexcept {
  return taken(__libc_calloc(count, size));
}
void* realloc(void* block, std::size_t size) noexcept {
  return taken(__libc_realloc(given_back(block), size));
}
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return taken(__libc_memalign(alignment, size));
}
void free(void* block) noexcept { __libc_free(given_back(block)); }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

bench::HeapUse bench::heap_use(const std::function<void()>& call) {
  static HeapUse use;
  use = {};
  counted = &use;
  call();
  counted = nullptr;
  return use;
}

#else

bench::HeapUse bench::heap_use(const std::function<void()>&) {
  throw std::runtime_error("counting heap use needs the GNU C library");
}

#endif
