#include "coppice/io/save_file.hpp"

#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <system_error>

#include "output/scratch.hpp"
#include "support/catch.hpp"

using namespace coppice;
namespace fs = std::filesystem;

namespace {

/// While it lives, writing fails past the first bytes of a file, as on a full disk.
class FullDisk {
 public:
  explicit FullDisk(rlim_t room) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{room, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }

  ~FullDisk() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

void save_on_full_disk(const fs::path& path, std::size_t size) {
  const FullDisk disk(10);
  save_file(path, std::string(size, 'x'));
}

}  // namespace

TEST_CASE("a save that runs out of room says so and leaves the old file alone", "[output]") {
  const std::size_t size = GENERATE(20U, 1'000'000U);  // Within the stream's buffer, and past it.
  const Scratch folder;
  save_file(folder / "model", "old");
  const bool is_linked = GENERATE(false, true);
  if (is_linked) fs::create_hard_link(folder / "model", folder / "twin");
  CHECK_THROWS_WITH(save_on_full_disk(folder / "model", size), contains("File too large"));
  CHECK(folder.read("model") == "old");
  CHECK(folder.file_count() == (is_linked ? 2 : 1));
}

TEST_CASE("saving keeps a file's permissions and the links to it", "[output]") {
  const Scratch folder;
  folder.write("model", "old");
  fs::permissions(folder / "model", fs::perms::owner_all);
  fs::create_symlink("model", folder / "link");
  save_file(folder / "link", "new");
  CHECK(folder.read("model") == "new");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(fs::status(folder / "model").permissions() == fs::perms::owner_all);
}

TEST_CASE("saving to a pipe writes into it", "[output]") {
  const Scratch folder;
  REQUIRE(mkfifo((folder / "pipe").c_str(), S_IRWXU) == 0);
  auto received = std::async(std::launch::async, [&] { return folder.read("pipe"); });
  save_file(folder / "pipe", "new");
  CHECK(received.get() == "new");
  CHECK(fs::is_fifo(folder / "pipe"));
}

TEST_CASE("a path that cannot be written is named", "[output]") {
  const Scratch folder;
  CHECK_THROWS_WITH(save_file(folder / "absent/model", "new"), contains("absent/model: No such"));
  CHECK_THROWS_AS(save_file(folder / ".", "new"), FileError);
}

TEST_CASE("saving writes through links that dangle, and through hard links", "[output]") {
  const Scratch folder;
  fs::create_directory(folder / "inner");
  fs::create_symlink("../model", folder / "inner/link");
  fs::create_symlink("inner/link", folder / "link");
  save_file(folder / "link", "a long first text");
  CHECK(folder.read("model") == "a long first text");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(fs::is_symlink(folder / "inner/link"));

  fs::create_hard_link(folder / "model", folder / "twin");
  save_file(folder / "twin", "short");
  CHECK(folder.read("model") == "short");
  CHECK(folder.file_count() == 4);

  fs::create_symlink("circle", folder / "circle");
  CHECK_THROWS_WITH(save_file(folder / "circle", "new"), contains("symbolic links"));
}

TEST_CASE("saving keeps a file's owner, and gives a new file the usual permissions", "[output]") {
  const Scratch folder;
  folder.write("usual", "");
  save_file(folder / "model", "old");
  CHECK(fs::status(folder / "model").permissions() == fs::status(folder / "usual").permissions());
  const uid_t owner = geteuid() == 0 ? 4321 : geteuid();
  const gid_t group = geteuid() == 0 ? 8765 : getegid();
  REQUIRE(chown((folder / "model").c_str(), owner, group) == 0);
  save_file(folder / "model", "new");
  struct stat saved {};
  REQUIRE(stat((folder / "model").c_str(), &saved) == 0);
  CHECK(saved.st_uid == owner);
  CHECK(saved.st_gid == group);
}

TEST_CASE("a read-only file is not replaced", "[output]") {
  const Scratch folder;
  folder.write("model", "old");
  check_writable(folder / "model");
  fs::permissions(folder / "model", fs::perms::owner_read);
  CHECK_THROWS_WITH(check_writable(folder / "model"), contains("model: Permission denied"));
  CHECK_THROWS_WITH(save_file(folder / "model", "new"), contains("model: Permission denied"));
  CHECK(folder.read("model") == "old");
  CHECK(folder.file_count() == 1);
}

TEST_CASE("what is being written has no name, and a writer's error passes through", "[output]") {
  const Scratch folder;
  folder.write("model", "old");
  const auto give_up = [&](std::ostream& out) {
    out << "new" << std::flush;
    CHECK(folder.file_count() == 1);
    throw std::system_error(std::make_error_code(std::errc::io_error));
  };
  CHECK_THROWS_AS(save_file(folder / "model", give_up), std::system_error);
  CHECK(folder.read("model") == "old");
  save_file(folder / "model", [](std::ostream& out) { out.put('x') << 12 << std::string(); });
  CHECK(folder.read("model") == "x12");
}

TEST_CASE("an interrupted save leaves the old file and no other", "[output]") {
  const Scratch folder;
  folder.write("model", "old");
  const pid_t child = fork();
  REQUIRE(child >= 0);
  if (child == 0) {
    std::signal(SIGINT, SIG_DFL);
    save_file(folder / "model", [](std::ostream& out) {
      out << "new" << std::flush;
      std::raise(SIGINT);
    });
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  CHECK(WIFSIGNALED(status));
  CHECK(folder.read("model") == "old");
  CHECK(folder.file_count() == 1);
}
