// The library's run-time `fit` and searches, which are slow to compile, compiled once and given a
// progress bar.
#pragma once

#include <optional>

#include "coppice/data/dataset.hpp"
#include "coppice/data/threads.hpp"
#include "coppice/select/parameter.hpp"
#include "coppice/select/settings.hpp"
#include "coppice/select/tuning.hpp"
#include "coppice/tree/tree.hpp"

namespace cli {

coppice::Tree grow(const coppice::Settings& settings, const coppice::Dataset& data,
                   const std::optional<coppice::Dataset>& validation, coppice::Threads threads);

coppice::Tuned search(const coppice::Dataset& data, coppice::TuneOptions options);

coppice::Grid search(const coppice::Settings& settings, const coppice::Dataset& data,
                     const coppice::ParameterValues& varied, coppice::CrossValidation how);

}  // namespace cli
