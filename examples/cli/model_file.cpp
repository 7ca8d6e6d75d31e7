#include "model_file.hpp"

#include "coppice/io/json.hpp"

namespace cli {

coppice::Tree load(const std::string& path) { return coppice::load_model(path); }

void save(const coppice::Tree& tree, const std::string& path) { coppice::save_model(tree, path); }

}  // namespace cli
