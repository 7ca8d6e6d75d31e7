#include "output/scratch.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <sstream>

#include "support/catch.hpp"

namespace fs = std::filesystem;

Scratch::Scratch() {
  std::string name = (fs::temp_directory_path() / "coppice-test-XXXXXX").string();
  REQUIRE(mkdtemp(name.data()) != nullptr);
  path_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void Scratch::write(const std::string& name, const std::string& contents) const {
  std::ofstream(path_ / name, std::ios::binary) << contents;
}

std::string Scratch::read(const std::string& name) const {
  std::ostringstream contents;
  contents << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return contents.str();
}

std::ptrdiff_t Scratch::file_count() const {
  return std::distance(fs::directory_iterator(path_), fs::directory_iterator());
}

Outcome Scratch::run(const std::string& command) const {
  const std::string line = "cd '" + path_.string() + "' && (" + command + ") >.out 2>.error";
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read(".out"), read(".error")};
}

std::string Scratch::output_of(const std::string& command) const {
  const Outcome outcome = run(command);
  CAPTURE(command, outcome.error);
  REQUIRE(outcome.status == 0);
  CHECK(outcome.error.empty());
  return outcome.out;
}

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream in(text);
  for (std::string line; std::getline(in, line);) lines.push_back(line);
  return lines;
}
