#include "support/random_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <string>
#include <vector>

#include "coppice/data/random.hpp"

namespace {

using coppice::Random;

int between(Random& random, int low, int high) {
  return low + static_cast<int>(random.below(static_cast<std::size_t>(high - low) + 1));
}

template <class T, std::size_t N>
T one_of(Random& random, const std::array<T, N>& items) {
  return items[random.below(N)];
}

/// Turns `hidden`, a column of numbers in [0, 1), into a feature, and describes it in `column`.
Eigen::VectorXd random_feature(Random& random, const TableRecipe& recipe, Eigen::VectorXd hidden,
                               coppice::Column& column) {
  int levels = one_of(random, std::array{0, 0, 0, 0, 1, 2, 3, 5, 16, 40, 300});
  double unit = one_of(random, std::array{1.0, 0.1, -0.37});
  if (recipe.categories && random.below(3) == 0) {
    column.kind = coppice::Kind::categorical;
    levels = between(random, 2, 7);
    unit = 1;
    for (int i = 0; i < levels; ++i) column.categories.push_back(std::to_string(i));
  }
  const double missing_share = random.below(2) == 0 ? recipe.missing_share : 0;
  for (double& value : hidden) {
    value = unit * (levels == 0 ? value - 0.5 : std::floor(value * levels));
    if (random.uniform() < missing_share) value = coppice::missing;
  }
  return hidden;
}

Eigen::VectorXd random_targets(Random& random, const TableRecipe& recipe,
                               const Eigen::MatrixXd& hidden) {
  Eigen::VectorXd targets(recipe.rows);
  for (int row = 0; row < recipe.rows; ++row) {
    double signal = 0.1 * random.uniform();
    for (int j = 0; j < std::min(recipe.features, 3); ++j) signal += hidden(row, j) / (j + 1);
    signal = random.below(8) == 0 ? random.uniform() : std::fmod(signal, 1);
    const double number = std::max(0.0, 10 * signal - 1);
    if (recipe.classes > 0) {
      targets(row) = 3 * std::floor(signal * recipe.classes) - 1;
    } else {
      const double step = recipe.target_step;
      targets(row) = step == 0 ? number : step * std::round(number / step);
    }
  }
  return targets;
}

Eigen::VectorXd random_weights(Random& random, const TableRecipe& recipe) {
  if (recipe.weight_step == 0) return {};
  Eigen::VectorXd weights(recipe.rows);
  for (double& weight : weights) weight = recipe.weight_step * between(random, 0, 7);
  weights(0) = recipe.weight_step;
  return weights;
}

}  // namespace

TableRecipe TableRecipe::drawn(std::uint64_t seed, int most_rows, int most_features,
                               int most_classes) {
  Random random(~seed);
  const int rows = between(random, most_rows / 10 + 2, most_rows);
  const int classes = most_classes == 0 ? 0 : between(random, 2, most_classes);
  return {.seed = seed,
          .rows = rows,
          .features = between(random, 1, most_features),
          .classes = std::min(classes, one_of(random, std::array{2, 4, classes})),
          .target_step = one_of(random, std::array{1.0, 0.3, rows < 150 ? 0 : 0.5}),
          .categories = random.below(2) == 0,
          .missing_share = one_of(random, std::array{0.0, 0.0, 0.05, 0.3}),
          .weight_step = one_of(random, std::array{0.0, 0.0, 1.0, 0.3})};
}

coppice::Dataset random_table(const TableRecipe& recipe) {
  Random random(recipe.seed);
  Eigen::MatrixXd hidden(recipe.rows, recipe.features);
  std::generate_n(hidden.data(), hidden.size(), [&] { return random.uniform(); });

  auto schema = coppice::Schema::numbered(static_cast<std::size_t>(recipe.features));
  Eigen::MatrixXd features(recipe.rows, recipe.features);
  for (int j = 0; j < recipe.features; ++j) {
    coppice::Column& column = schema.features[static_cast<std::size_t>(j)];
    if (j > 0 && !schema.features[0].is_categorical() && random.below(10) == 0) {
      features.col(j) = -features.col(0);
    } else {
      features.col(j) = random_feature(random, recipe, hidden.col(j), column);
    }
  }
  const Eigen::VectorXd targets = random_targets(random, recipe, hidden);
  return {schema, features, targets, random_weights(random, recipe)};
}

std::ostream& operator<<(std::ostream& out, const TableRecipe& recipe) {
  return out << "TableRecipe{" << recipe.seed << ", " << recipe.rows << ", " << recipe.features
             << ", " << recipe.classes << ", " << recipe.target_step << ", " << recipe.categories
             << ", " << recipe.missing_share << ", " << recipe.weight_step << "}";
}
