// Where a path that is to be written leads, and whether it may be written.
#pragma once

#include <cerrno>
#include <filesystem>
#include <optional>
#include <random>
#include <string>
#include <system_error>

#include "coppice/data/number_text.hpp"
#include "coppice/io/file/system.hpp"

namespace coppice::detail::file {

struct Destination {
  /// Throws `std::system_error` if there is a file that may not be written. A read-only one is
  /// refused even to a user who could override that.
  explicit Destination(const Path& given) : path(fs::absolute(given)) {
    const fs::file_status status = fs::status(given);  // It throws for a circle of links.
    if (fs::is_directory(status)) refuse(EISDIR);
    while (fs::is_symlink(path) && !names_open_file()) {
      path = path.parent_path() / fs::read_symlink(path);
    }
    if (!fs::exists(status)) return;
    is_stream = !fs::is_regular_file(status) || names_open_file();
    if (std::error_code absent; fs::equivalent(path.parent_path(), "/dev/fd", absent)) {
      descriptor = std::stoi(path.filename().string());
      return;
    }
    const auto writers = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    if ((status.permissions() & writers) == fs::perms::none) refuse(EACCES);
    check_access(path);
  }

  /// An unused name in the same folder.
  [[nodiscard]] Path draft_name() const {
    return path.parent_path() / (".coppice-" + number_text(std::random_device{}()));
  }

  Path path;                      ///< with links followed, whether or not a file is there
  bool is_stream = false;         ///< it is added to, and not replaced
  std::optional<int> descriptor;  ///< for a stream of this process, such as /dev/stdout

 private:
  [[nodiscard]] bool names_open_file() const {
    const std::string folder = fs::canonical(path.parent_path()).generic_string();
    return folder == "/dev/fd" || (folder.starts_with("/proc/") && folder.ends_with("/fd"));
  }
};

}  // namespace coppice::detail::file
