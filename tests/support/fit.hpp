// Fits any learner through one function that is compiled once, since each learner type that a test
// names costs seconds of compile time.
#pragma once

#include <span>

#include "coppice/data/dataset.hpp"
#include "coppice/grow/watch.hpp"
#include "coppice/select/settings.hpp"
#include "coppice/tree/tree.hpp"

namespace coppice {
class Presorted;
}

coppice::Tree fit_with(const coppice::Settings& settings, const coppice::Dataset& data,
                       int threads = 1, const coppice::Watch& watch = {});

/// Fits with the given rows held out, in place of a share of `data`.
coppice::Tree fit_with(const coppice::Settings& settings, const coppice::Dataset& data,
                       const coppice::Dataset& held_out, int threads = 1);

coppice::Tree fit_with(const coppice::Settings& settings, const coppice::Presorted& table,
                       std::span<const Eigen::Index> rows);
