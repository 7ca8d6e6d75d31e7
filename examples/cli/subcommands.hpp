// Each of these adds one subcommand to the program, and has a source file of that name.
#pragma once

#include "command.hpp"

namespace cli {

void add_train(Program& program);
void add_tune(Program& program);
void add_predict(Program& program);
void add_evaluate(Program& program);
void add_show(Program& program);

}  // namespace cli
