// Times mlpack on one case: `mlpack_bench data=TABLE batch=TABLE depth=8`.
#include <benchmark/benchmark.h>

#include <cstddef>
#include <memory>
#include <mlpack/methods/decision_tree.hpp>
#include <string>
#include <utility>

#include "trees/spec.hpp"
#include "trees/table_file.hpp"
#include "trees/timing.hpp"

namespace bench {
namespace {

constexpr std::size_t min_leaf = 1;
constexpr double min_gain = 1e-7;  // mlpack's default

/// mlpack keeps a row of the table in each column, which is the file's order.
arma::fmat points_of(const TableFile& table) {
  return {table.features.data(), table.width, table.rows};
}

struct Classifier {
  using Targets = arma::Row<std::size_t>;

  void fit(arma::fmat&& points, Targets&& labels, std::size_t classes, std::size_t levels) {
    tree.Train(std::move(points), std::move(labels), classes, min_leaf, min_gain, levels);
  }
  void predict(const arma::fmat& points, Targets& labels) const { tree.Classify(points, labels); }
  static double loss(double predicted, double target) { return predicted == target ? 0 : 1; }

  mlpack::DecisionTree<> tree;
};

struct Regressor {
  using Targets = arma::rowvec;

  void fit(arma::fmat&& points, Targets&& values, std::size_t /*classes*/, std::size_t levels) {
    tree.Train(std::move(points), std::move(values), min_leaf, min_gain, levels);
  }
  void predict(const arma::fmat& points, Targets& values) const { tree.Predict(points, values); }
  static double loss(double predicted, double target) {
    return (predicted - target) * (predicted - target);
  }

  mlpack::DecisionTreeRegressor<> tree;
};

template <class Tree>
double leaves_of(const Tree& tree) {
  double leaves = tree.NumChildren() == 0 ? 1 : 0;
  for (std::size_t i = 0; i < tree.NumChildren(); ++i) leaves += leaves_of(tree.Child(i));
  return leaves;
}

template <class Model>
double training_error(const Model& model, const TableFile& table) {
  typename Model::Targets predicted;
  model.predict(points_of(table), predicted);
  double loss = 0;
  for (std::size_t i = 0; i < table.rows; ++i) {
    loss += Model::loss(static_cast<double>(predicted[i]), table.targets[i]);
  }
  return loss / static_cast<double>(table.rows);
}

template <class Model>
void measure_model(const TableFile& table, const Spec& spec) {
  // mlpack counts levels, not tests, and takes 0 for no limit.
  const auto levels = static_cast<std::size_t>(spec.depth().value_or(-1) + 1);
  std::unique_ptr<Model> model;
  arma::fmat points;
  typename Model::Targets targets;
  const auto copy_input = [&] {  // Training reorders its input, so each fit is handed a copy.
    model = std::make_unique<Model>();
    points = points_of(table);
    targets = arma::conv_to<typename Model::Targets>::from(table.targets);
  };
  const auto fit = [&] {
    model->fit(std::move(points), std::move(targets), table.classes, levels);
  };
  const auto describe = [&](benchmark::UserCounters& counters) {
    counters["leaves"] = leaves_of(model->tree);
    counters["error"] = training_error(*model, table);
  };
  add({"fit", fit, copy_input, describe}, spec.seconds());
  const arma::fmat batch = points_of(read_table(spec.text("batch")));
  const auto count_rows = [&](auto& out) { out["rows"] = static_cast<double>(batch.n_cols); };
  const auto predict = [&] { model->predict(batch, targets); };
  add({.name = "row-major", .call = predict, .describe = count_rows}, spec.seconds() / 10);
  benchmark::RunSpecifiedBenchmarks();
}

void measure(const Spec& spec) {
  const std::string version = mlpack::util::GetVersion();
  benchmark::AddCustomContext("version", version.substr(version.find(' ') + 1));
  const TableFile table = read_table(spec.text("data"));
  (table.classes > 0 ? measure_model<Classifier> : measure_model<Regressor>)(table, spec);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) { return bench::run_case(argc, argv, bench::measure); }
