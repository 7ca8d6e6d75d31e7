#include "cli/program.hpp"

#ifdef COPPICE_CLI

TEST_CASE("tune prints its trials, settings and summary, and saves a model that evaluate scores") {
  const Shell shell;
  CHECK_THAT(shell.coppice("tune data/iris.csv --repeats 1 --test-share 0.2 -o model.json"),
             contains("<- chosen") && contains("each on 1 x 5 folds") && contains("\nsettings: ") &&
                 contains("\ntask: classification") && contains("\nleaves: ") &&
                 contains("\ndepth: ") &&
                 contains("held-out rows: 30 of 150\nheld-out accuracy: 1.0000"));
  CHECK_THAT(shell.coppice("evaluate model.json data/iris.csv"), contains("\naccuracy: 0.9"));
}

TEST_CASE("tune --curve varies one limit of the given learner, and draws it") {
  const Shell shell;
  CHECK_THAT(shell.coppice("tune data/diabetes_regression.csv --curve max-depth --values 0,2,9 "
                           "--min-samples-leaf 2 --metric r2 --svg curve.svg"),
             contains("validation R2") && contains("\ntask: regression") &&
                 contains("settings: cart(SquaredError{}, MaxDepth{2}, MinSamplesLeaf{2})") &&
                 contains("\nleaves: 4\n"));
  CHECK_THAT(shell.output_of("xmllint curve.svg"), contains("chosen: 2, with 4 leaves"));
}

TEST_CASE("tune refuses flags that would have no effect or make no sense") {
  const Shell shell;
  const auto refusal = [&](const std::string& flags) {
    return shell.refusal("tune data/iris.csv " + flags);
  };
  CHECK_THAT(refusal("--max-depth 3"), contains("only with --curve"));
  CHECK_THAT(refusal("--algorithm cart"), contains("only with --curve"));
  CHECK_THAT(refusal("--svg curve.svg"), contains("only with --curve"));
  CHECK_THAT(refusal("--curve max-depth --values 1,,2"), contains("a number"));
  CHECK_THAT(refusal("--curve max-depth --values 1.5"), contains("a whole number"));
  CHECK_THAT(refusal("--folds 151"), contains("151 folds"));
  CHECK_THAT(refusal("--repeats 1000000"), contains("repeats is 1000000, expected at most 1000"));
  CHECK_THAT(refusal("--curve max-depth --folds 150 --repeats 1000"), contains("at most 666"));
  CHECK_THAT(refusal("--threads 2000000000"), contains("2000000000, expected at most 4096"));
  CHECK_THAT(refusal("--task classify --metric mse"), contains("not for classification"));
}

TEST_CASE("evaluate prints the report of the model's task") {
  const Shell shell;
  shell.train("data/iris.csv --max-depth 2");
  CHECK_THAT(shell.coppice("evaluate model.json data/iris.csv"),
             contains("rows: 150\nrows left out: 0\naccuracy: 0.9600\n") &&
                 contains("virginica              0           5         45\n"));
  CHECK_THAT(shell.refusal("evaluate model.json data/wine.csv"), contains("column"));
  shell.train("data/diabetes_regression.csv");
  CHECK_THAT(shell.coppice("evaluate model.json data/diabetes_regression.csv"),
             contains("MSE: 0.0000\n") && contains("R2: 1.0000\n"));
}

#endif
