// The files that a subcommand will write, checked before it does any work.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace cli {

/// Paths from the command line. One that was not given is empty.
using Paths = std::vector<std::optional<std::string>>;

/// Throws `FileError` for an output that cannot be written, or that is the same file as an input or
/// another output, by any name. The input "-" is standard input, and standard output may not be an
/// input either.
void check_outputs(const Paths& outputs, const Paths& inputs);

}  // namespace cli
