// The library's run-time `fit`, which is slow to compile, compiled once and given a progress bar.
#pragma once

#include <optional>

#include "coppice/data/dataset.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/select/settings.hpp"
#include "coppice/tree/tree.hpp"

namespace cli {

coppice::Tree grow(const coppice::Settings& settings, const coppice::Dataset& data,
                   const std::optional<coppice::Dataset>& validation, coppice::Threads threads);

}  // namespace cli
