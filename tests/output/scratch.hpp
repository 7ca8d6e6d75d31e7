// A temporary folder in which tests write files and run programs.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

struct Outcome {
  int status = 0;
  std::string out;
  std::string error;
};

/// Removed, with all that it holds, when it goes out of scope.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }
  void write(const std::string& name, const std::string& contents) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] std::ptrdiff_t file_count() const;

  /// Runs a shell command in the folder.
  [[nodiscard]] Outcome run(const std::string& command) const;
  /// The standard output of a command that must succeed and say nothing on standard error.
  [[nodiscard]] std::string output_of(const std::string& command) const;

 private:
  std::filesystem::path path_;
};

std::vector<std::string> lines_of(const std::string& text);
