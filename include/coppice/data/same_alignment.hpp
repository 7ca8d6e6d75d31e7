// Eigen allocates a matrix differently with AVX and with AVX-512 than without, so a program whose
// files differ in that would free memory in the wrong way. ELF linkers refuse such a program, since
// one of these symbols is then thread-local in only some of its files.
#pragma once

#include <Eigen/Core>

#ifdef __ELF__
namespace coppice::compile_all_files_with_the_same_march_or_EIGEN_MAX_ALIGN_BYTES_64 {

#if EIGEN_DEFAULT_ALIGN_BYTES >= 32
[[gnu::used]] inline thread_local char avx = 0;
#else
[[gnu::used]] inline char avx = 0;
#endif

#if EIGEN_DEFAULT_ALIGN_BYTES >= 64
[[gnu::used]] inline thread_local char avx512 = 0;
#else
[[gnu::used]] inline char avx512 = 0;
#endif

}  // namespace coppice::compile_all_files_with_the_same_march_or_EIGEN_MAX_ALIGN_BYTES_64
#endif
