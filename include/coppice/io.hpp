// Every way to read a table and to show or explain a tree, apart from model files (io/json.hpp),
// which need another library. The single headers are quicker to compile.
#pragma once

#include "coppice/data/compiler.hpp"  // First, since it removes macros that break the others.

#include "coppice/explain/importances.hpp"
#include "coppice/explain/path.hpp"
#include "coppice/explain/permutation.hpp"
#include "coppice/explain/rules.hpp"
#include "coppice/explain/shap.hpp"
#include "coppice/io/cpp.hpp"
#include "coppice/io/dot.hpp"
#include "coppice/io/predictions.hpp"
#include "coppice/io/save_file.hpp"
#include "coppice/io/summary.hpp"
#include "coppice/io/svg.hpp"
#include "coppice/io/table.hpp"
#include "coppice/io/text.hpp"
