// The flags that describe a table file, and reading it.
#pragma once

#include <string>

#include "command.hpp"
#include "coppice/data/dataset.hpp"
#include "coppice/io/table/guide.hpp"
#include "coppice/io/table/options.hpp"

namespace cli {

/// The roles and kinds of the columns. A fitted tree knows these already.
void add_column_flags(Command& command, coppice::TableOptions& options);
/// How a CSV file is written.
void add_format_flags(Command& command, coppice::TableOptions& options);

/// The path "-" is CSV on standard input.
coppice::Dataset read(const std::string& path, const coppice::TableOptions& options);
coppice::Dataset read(const std::string& path, const coppice::Guide& guide,
                      const coppice::TableOptions& options);

}  // namespace cli
