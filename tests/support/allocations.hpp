// Counts calls of `malloc` and `operator new`, where the linker can divert them: the build then
// defines COPPICE_COUNTS_ALLOCATIONS.
#pragma once

#include <functional>

/// How many times `work` allocates on the calling thread.
int allocations_in(const std::function<void()>& work);
