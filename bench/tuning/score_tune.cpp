// score_tune TABLE.csv FOLDS: prints a JSON line of means over the outer folds, for `tune` with no
// settings. It sees only the training rows of each.
#include <Eigen/Core>
#include <ctime>
#include <exception>
#include <fstream>
#include <iostream>
#include <iterator>
#include <set>
#include <sstream>
#include <string>
#include <vector>

#include "coppice/io/csv.hpp"
#include "coppice/select/evaluate.hpp"
#include "coppice/select/tune.hpp"

using namespace coppice;

namespace {

/// Each line of the file gives the fold of every row.
std::vector<Fold> read_folds(const char* path) {
  std::vector<Fold> folds;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    std::istringstream words(line);
    const std::vector<int> fold_of{std::istream_iterator<int>(words), {}};
    for (const int held : std::set(fold_of.begin(), fold_of.end())) {
      Fold& fold = folds.emplace_back();
      for (Eigen::Index row = 0; row < std::ssize(fold_of); ++row) {
        (fold_of.data()[row] == held ? fold.validation : fold.training).push_back(row);
      }
    }
  }
  if (folds.empty()) throw FileError(std::string(path) + " has no folds");
  return folds;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) throw OptionError("usage: score_tune TABLE.csv FOLDS");
  const Dataset data = read_csv(argv[1]);
  const std::vector<Fold> folds = read_folds(argv[2]);
  const auto count = static_cast<double>(folds.size());
  double accuracy = 0;
  double leaves = 0;
  const std::clock_t start = std::clock();
  for (const Fold& fold : folds) {
    const ClassificationTree tree(tune(data.select_rows(fold.training)).tree);
    accuracy += evaluate(tree, data.select_rows(fold.validation)).accuracy / count;
    leaves += tree.leaf_count() / count;
  }
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / count;
  std::cout << R"({"seconds": )" << seconds << R"(, "accuracy": )" << accuracy << R"(, "leaves": )"
            << leaves << "}\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
