// The few calls on files that standard C++ lacks, for POSIX and for Windows.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace coppice::detail::file {

namespace fs = std::filesystem;
using Path = fs::path;

[[noreturn]] inline void refuse(int cause) {
  throw std::system_error(cause, std::generic_category());
}

/// Throws `std::system_error` with the cause of the last failed call, unless `succeeded`.
inline void check(bool succeeded) {
  if (!succeeded) refuse(errno);
}

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using Handle = std::unique_ptr<std::FILE, Close>;

inline Handle handle_of(int descriptor, const char* mode) {
  check(descriptor >= 0);
  Handle file(::fdopen(descriptor, mode));
  check(file != nullptr);
  return file;
}

inline constexpr int new_file = O_RDWR | O_CREAT | O_EXCL;
inline constexpr unsigned only_owner = 0600;

#ifdef _WIN32

inline Handle open(const Path& path, int flags, unsigned mode = only_owner) {
  return handle_of(::_wopen(path.c_str(), flags | O_BINARY, mode & only_owner),
                   (flags & O_RDWR) != 0 ? "w+b" : "wb");
}
inline Handle open_unnamed(const Path& path) { return open(path, new_file | O_TEMPORARY); }
inline Handle duplicate(int descriptor) { return handle_of(::_dup(descriptor), "wb"); }
inline void check_access(const Path& path) { check(::_waccess(path.c_str(), 2) == 0); }
inline void sync(std::FILE* file) { check(::_commit(::_fileno(file)) == 0); }
inline bool take_owner(std::FILE* /*file*/, const Path& /*of*/) { return true; }
struct HeldSignals {};

#else

/// While it lives, requests to end the program wait, unless another thread takes them.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held{};
    sigemptyset(&held);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

inline Handle open(const Path& path, int flags, unsigned mode = only_owner) {
  return handle_of(::open(path.c_str(), flags | O_CLOEXEC, mode),
                   (flags & O_RDWR) != 0 ? "w+b" : "wb");
}

/// A new file that vanishes when it is closed, however the program ends.
inline Handle open_unnamed(const Path& path) {
  const HeldSignals held;
  Handle file = open(path, new_file);
  fs::remove(path);
  return file;
}

/// Writes where `descriptor` would, and moves it on.
inline Handle duplicate(int descriptor) {
  if ((::fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_RDONLY) refuse(EBADF);
  return handle_of(::dup(descriptor), "wb");
}

inline void check_access(const Path& path) { check(::access(path.c_str(), W_OK) == 0); }

/// Some file systems report a full disk only here, and some cannot be synchronised.
inline void sync(std::FILE* file) {
  check(::fsync(::fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP);
}

/// Gives `file` the owner and group of another, if this user may.
inline bool take_owner(std::FILE* file, const Path& of) {
  struct stat old {};
  return ::stat(of.c_str(), &old) == 0 && ::fchown(::fileno(file), old.st_uid, old.st_gid) == 0;
}

#endif

}  // namespace coppice::detail::file
