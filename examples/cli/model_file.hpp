// The library's model files, compiled once for all subcommands.
#pragma once

#include <string>

#include "coppice/tree/tree.hpp"

namespace cli {

coppice::Tree load(const std::string& path);
void save(const coppice::Tree& tree, const std::string& path);

}  // namespace cli
