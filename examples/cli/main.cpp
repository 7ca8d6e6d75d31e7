// The coppice program: a thin layer over the library.
#include <exception>
#include <iostream>
#include <new>

#include "command.hpp"
#include "coppice/data/error.hpp"
#include "subcommands.hpp"

namespace {

constexpr const char* footer = R"(From a table to predictions:
  coppice train loans.csv --target default --max-depth 4 --test-share 0.3 -o model.json
  coppice tune loans.csv --target default --test-share 0.3 -o model.json
  coppice show model.json --format svg > tree.svg
  coppice predict model.json new_loans.csv --probabilities > predictions.csv

"coppice SUBCOMMAND --help" lists the options of each. Results go to standard output, progress and
errors to standard error.)";

}  // namespace

int main(int argc, char** argv) try {
  std::ios::sync_with_stdio(false);
  cli::Program program("Decision trees (CART, C4.5, ID3) from CSV and ARFF tables.", footer);
  cli::add_train(program);
  cli::add_tune(program);
  cli::add_predict(program);
  cli::add_evaluate(program);
  cli::add_show(program);
  const int status = program.run(argc, argv);
  if (!std::cout.flush()) throw coppice::FileError("cannot write to standard output");
  return status;
} catch (const std::bad_alloc&) {
  std::cerr << "coppice: out of memory; try fewer rows, columns or classes, or a smaller tree\n";
  return 1;
} catch (const std::exception& error) {
  std::cerr << "coppice: " << error.what() << '\n';
  return 1;
}
