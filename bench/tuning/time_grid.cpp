// time_grid TABLE.csv: prints a JSON line for a grid search of depths by leaf sizes, the best of
// five runs. Sorting, training scores and tree sizes are included.
#include <algorithm>
#include <ctime>
#include <exception>
#include <iostream>
#include <limits>

#include "coppice/io/csv.hpp"
#include "coppice/select/grid_search.hpp"

using namespace coppice;

int main(int argc, char** argv) try {
  if (argc != 2) throw OptionError("usage: time_grid TABLE.csv");
  const Dataset data = read_csv(argv[1]);
  double seconds = std::numeric_limits<double>::infinity();
  double best = 0;
  for (int run = 0; run < 5; ++run) {
    const std::clock_t start = std::clock();
    const auto grid = grid_search(data, {.folds = {5}}, over<MaxDepth>(from_to(1, 15)),
                                  over<MinSamplesLeaf>({1, 5, 10, 20, 50}));
    seconds = std::min(seconds, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    best = grid.trials[grid.best].validation;
  }
  std::cout << R"({"seconds": )" << seconds << R"(, "accuracy": )" << best << "}\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
