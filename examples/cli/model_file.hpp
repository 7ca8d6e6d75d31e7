// The library's model files, compiled once for all subcommands.
#pragma once

#include <string>

#include "coppice/tree/tree.hpp"

namespace cli {

coppice::Tree load(const std::string& path);
void save(const coppice::Tree& tree, const std::string& path);

/// Refuses, before any work is done, a `path` in an absent folder or one that is the `input` file.
void check_destination(const std::string& path, const std::string& input);

}  // namespace cli
