// Reads, fits, saves, loads and predicts, and prints what must be the same on every platform.
#include <exception>
#include <iostream>
#include <sstream>

#include "coppice/coppice.hpp"
#include "coppice/io.hpp"
#include "coppice/io/json.hpp"

int main() try {
  using namespace coppice;
  std::istringstream table(
      "size;colour;day;y\n"
      "0,30000000000000004;red;31.01.2024;p\n0,30000000000000004;blue;01.02.2024;q\n"
      "1,5;red;02.02.2024;NA\n0,3;red;03.02.2024;r\n0,3;blue;04.02.2024;r\n"
      "1.234,5;red;05.02.2024;p\n1e3;blue;06.02.2024;q\n");
  const Dataset data = read_csv(table, {.missing = {"NA"}});
  save_model(cart().fit(data), "model.json");
  const Tree tree = load_model("model.json");
  std::cout << to_text(tree);

  std::istringstream later("colour;size\nBLUE;7\nred;7\nred;0,1\n");
  write_predictions(std::cout, tree, read_csv(later, to_predict(tree)),
                    {.probabilities = true, .shap = true});
  std::cout << permutation_importance(tree, data).mean.transpose() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
