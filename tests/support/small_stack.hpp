// Runs code where recursion over a deep tree would overflow.
#pragma once

#include <pthread.h>

#include <cstddef>
#include <functional>
#include <future>
#include <system_error>

/// Runs `work` on a thread with a 512 KiB stack, waits for it, and rethrows what it throws.
inline void on_small_stack(const std::function<void()>& work) {
  std::packaged_task<void()> task(work);
  const auto start = [](void* erased) -> void* {
    (*static_cast<std::packaged_task<void()>*>(erased))();
    return nullptr;
  };
  pthread_attr_t attributes{};
  pthread_t thread{};
  pthread_attr_init(&attributes);
  int error = pthread_attr_setstacksize(&attributes, std::size_t{512} * 1024);
  if (error == 0) error = pthread_create(&thread, &attributes, start, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0) throw std::system_error(error, std::generic_category());
  pthread_join(thread, nullptr);
  task.get_future().get();
}
