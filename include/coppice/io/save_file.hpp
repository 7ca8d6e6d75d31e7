// Writing a whole file, so that a failure or a crash never leaves half of one.
#pragma once

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <random>
#include <string>
#include <string_view>
#include <system_error>

#if __has_include(<unistd.h>)
#include <unistd.h>
#endif

#include "coppice/data/error.hpp"
#include "coppice/data/number_text.hpp"

namespace coppice {
namespace detail {

/// Opens `path` in a mode of `fopen`, writes `contents` and closes it. Throws `std::system_error`.
inline void write_through(const std::filesystem::path& path, const char* mode,
                          std::string_view contents) {
  std::FILE* file = std::fopen(path.string().c_str(), mode);
  if (file == nullptr) throw std::system_error(errno, std::generic_category());
  bool whole = std::fwrite(contents.data(), 1, contents.size(), file) == contents.size() &&
               std::fflush(file) == 0;
#if __has_include(<unistd.h>)
  // Some file systems report a full disk only here. A pipe cannot be synchronised.
  whole = whole && (::fsync(::fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP);
#endif
  const int cause = errno;
  const bool closed = std::fclose(file) == 0;
  if (!whole || !closed) throw std::system_error(whole ? errno : cause, std::generic_category());
}

inline void replace_file(const std::filesystem::path& path, std::string_view contents) {
  namespace fs = std::filesystem;
  const fs::path draft = path.parent_path() / (".coppice-" + number_text(std::random_device{}()));
  try {
    write_through(draft, "wbx", contents);
    if (fs::exists(path)) fs::permissions(draft, fs::status(path).permissions());
    fs::rename(draft, path);
  } catch (const std::system_error&) {
    std::error_code ignored;
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace detail

/// Replaces the file at `path` only once `contents` is whole on the disk, keeping its permissions
/// and any link to it. A pipe or a device is written to directly. Throws `FileError` with the
/// cause, such as a full disk, and then the old file is as it was.
inline void save_file(const std::filesystem::path& path, std::string_view contents) {
  namespace fs = std::filesystem;
  try {
    if (fs::exists(path) && !fs::is_regular_file(path)) {
      detail::write_through(path, "wb", contents);
    } else {
      detail::replace_file(fs::weakly_canonical(path), contents);
    }
  } catch (const std::system_error& error) {
    detail::fail<FileError>({"cannot write ", path.string(), ": ", error.code().message()});
  }
}

}  // namespace coppice
