#include "coppice/io/save_file.hpp"

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <future>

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
  CHECK_THROWS_WITH(save_on_full_disk(folder / "model", size), contains("File too large"));
  CHECK(folder.read("model") == "old");
  CHECK(folder.file_count() == 1);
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
