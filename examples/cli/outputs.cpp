#include "outputs.hpp"

#include <filesystem>
#include <system_error>

#include "coppice/io/save_file.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

/// A terminal or a pipe can serve twice and lose nothing.
bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code absent;
  return fs::is_regular_file(a, absent) && fs::equivalent(a, b, absent);
}

/// Neither need exist yet.
bool is_same_output(const fs::path& a, const fs::path& b) {
  const coppice::detail::file::Destination first(a);
  const coppice::detail::file::Destination second(b);
  if (first.is_stream && second.is_stream) return false;
  return is_same_file(a, b) ||
         (first.path.filename() == second.path.filename() &&
          fs::equivalent(first.path.parent_path(), second.path.parent_path()));
}

void check_spares(const std::string& output, const Paths& inputs, const std::string& harm) {
  for (const auto& input : inputs) {
    if (!input || !is_same_file(output, *input == "-" ? "/dev/stdin" : *input)) continue;
    throw coppice::FileError(
        harm + (*input == "-" ? " the file on standard input" : " the input " + *input));
  }
}

}  // namespace

void check_outputs(const Paths& outputs, const Paths& inputs) {
  check_spares("/dev/stdout", inputs, "standard output would write into");
  std::vector<std::string> earlier;
  for (const auto& output : outputs) {
    if (!output) continue;
    if (!fs::exists(fs::absolute(*output).parent_path())) {
      throw coppice::FileError("cannot write " + *output + ": its folder does not exist");
    }
    check_spares(*output, inputs, "the output " + *output + " would replace");
    coppice::check_writable(*output);
    for (const std::string& other : earlier) {
      if (!is_same_output(other, *output)) continue;
      throw coppice::FileError("the outputs " + other + " and " + *output + " are the same file");
    }
    earlier.push_back(*output);
  }
}

}  // namespace cli
