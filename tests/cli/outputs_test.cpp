// The files that the command line writes, and those that it must not lose.
#include "cli/program.hpp"

#ifdef COPPICE_CLI

namespace {

constexpr const char* two_rows = "x,y\n1,a\n2,b\n";

}  // namespace

TEST_CASE("output to an open descriptor goes where the shell has got to", "[cli]") {
  const Shell shell;
  shell.write("t.csv", two_rows);
  shell.train("t.csv");
  const std::string predict = "predict model.json t.csv -o ";
  for (const std::string output : {"/dev/stdout >> log", "/dev/fd/3 3>> log", "link >> log"}) {
    shell.write("log", "earlier\n");
    CHECK(shell.output_of("ln -sf /dev/stdout link").empty());
    CHECK(shell.coppice(predict + output).empty());
    CHECK(shell.read("log") == "earlier\nprediction\na\nb\n");
  }
  CHECK(shell.output_of("echo first; " + (Shell::program + predict) + "/dev/stdout; echo last") ==
        "first\nprediction\na\nb\nlast\n");
  CHECK(shell.coppice(predict + "/dev/stdout | cat") == "prediction\na\nb\n");
}

TEST_CASE("an output may not be an input, by any name", "[cli]") {
  const Shell shell;
  shell.write("t.csv", two_rows);
  shell.train("t.csv");
  std::filesystem::create_hard_link(shell / "t.csv", shell / "twin.csv");
  for (const char* command : {"train - -o t.csv < t.csv", "tune - -o twin.csv < t.csv",
                              "predict model.json - -o t.csv < t.csv",
                              "train data/iris.csv --prune reduced-error --validation-data - "
                              "-o t.csv < t.csv"}) {
    CHECK_THAT(shell.refusal(command), contains("would replace the file on standard input"));
  }
  CHECK_THAT(shell.refusal("predict model.json t.csv >> twin.csv"), contains("the input t.csv"));
  CHECK(shell.read("t.csv") == two_rows);
}

TEST_CASE("two outputs may not be one file", "[cli]") {
  const Shell shell;
  std::filesystem::create_symlink("out", shell / "link");
  const std::string tune = "tune data/iris.csv --curve max-depth --values 1,2 ";
  for (const char* outputs : {"--svg out -o out", "--svg ./out -o link"}) {
    CHECK_THAT(shell.refusal(tune + outputs), contains("are the same file"));
    CHECK(!std::filesystem::exists(shell / "out"));
  }
  CHECK_THAT(shell.coppice(tune + "--svg /dev/null -o /dev/null"), contains("leaves: "));
}

TEST_CASE("an output that cannot be written is refused before the input is read", "[cli]") {
  const Shell shell;
  shell.write("kept", "old");
  std::filesystem::permissions(shell / "kept", std::filesystem::perms::owner_read);
  std::filesystem::create_symlink("absent/out", shell / "astray");
  for (const std::string command : {"train no.csv -o ", "tune no.csv --curve alpha --svg ",
                                    "show no.json -o ", "predict no.json no.csv -o "}) {
    CHECK_THAT(shell.refusal(command + "kept"), contains("cannot write kept: Permission denied"));
    CHECK_THAT(shell.refusal(command + "."), contains("cannot write .: Is a directory"));
    CHECK_THAT(shell.refusal(command + "astray"), contains("cannot write astray: No such"));
    CHECK_THAT(shell.refusal(command + "kept/out"), contains("cannot write kept/out: Not a"));
    CHECK_THAT(shell.refusal(command + "/dev/fd/3 3< kept"), contains("cannot write /dev/fd/3"));
  }
  CHECK(shell.read("kept") == "old");
}

TEST_CASE("predict explains the class that --shap-class names", "[cli]") {
  const Shell shell;
  shell.write("t.csv", two_rows);
  shell.train("t.csv");
  CHECK(shell.coppice("predict model.json t.csv --shap-class a") ==
        "prediction,shap_base(a),shap(x:a)\na,0.5,0.5\nb,0.5,-0.5\n");
  CHECK_THAT(shell.refusal("predict model.json t.csv --shap-class c"), contains("one of a, b"));
}

#endif
