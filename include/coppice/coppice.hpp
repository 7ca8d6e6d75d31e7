// Everything needed to fit, prune and predict. Files, explanations and tuning have headers of their
// own, under io/, explain/ and select/.
#pragma once

#include "coppice/data/compiler.hpp"  // First, since it removes macros that break the others.

#include "coppice/criteria/absolute_error.hpp"
#include "coppice/criteria/measures.hpp"
#include "coppice/criteria/poisson.hpp"
#include "coppice/criteria/squared_error.hpp"
#include "coppice/data/split.hpp"
#include "coppice/grow/shapes/surrogates.hpp"
#include "coppice/leaves/monotonic.hpp"
#include "coppice/leaves/smoothing.hpp"
#include "coppice/presets.hpp"
#include "coppice/prune/collapse.hpp"
#include "coppice/prune/cost_complexity.hpp"
#include "coppice/prune/prune.hpp"
#include "coppice/prune/reduced_error.hpp"
