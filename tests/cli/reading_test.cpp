// What the command line makes of table files, in training and later.
#include "cli/program.hpp"

#ifdef COPPICE_CLI

#include <string>
#include <vector>

TEST_CASE("a model reads later files as its training file was read", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "mass,y\n2 kg,lo\n3 kg,lo\n-999,hi\n8 kg,hi\n");
  shell.train("t.csv --numeric mass --missing -999");
  CHECK(shell.coppice("predict model.json t.csv") == "prediction\nlo\nlo\nhi\nhi\n");
  CHECK_THAT(shell.coppice("evaluate model.json t.csv"), contains("\naccuracy: 1.0000\n"));
}

TEST_CASE("what a reader left out or never saw goes to standard error", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "plan,y\nbasic,p\nbasic,p\ngold,q\n");
  shell.write("new.csv", "Plans\nplan\nGold\ntin\n\"\"\n");
  shell.train("t.csv");
  const Outcome outcome = shell.run(Shell::program + std::string("predict model.json new.csv"));
  CHECK(outcome.out == "prediction\nq\np\np\n");
  CHECK_THAT(outcome.error,
             contains("new.csv: 1 line skipped as a title") &&
                 contains("column \"plan\": 1 cell never seen in training: \"tin\""));
}

TEST_CASE("every flag that a message advises is one of that subcommand", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "n,d,y\n1,1970-01-01,p\n1,1970-01-02,q\n2,1970-01-01,r\n2,1970-01-02,s\n");
  shell.train("t.csv");
  const std::string header = "n,d,y\n1,1970-01-01,p\n";
  const std::vector<std::string> faulty{header + "oops,1970-01-01,p\n",
                                        header + "1,soon,p\n",
                                        header + "1,01/02/1970,p\n",
                                        header + "1,13/01/55,p\n",
                                        header + "1,99/12/31,p\n",
                                        header + "1,1970-01-01,NA\n",
                                        header + "1\n",
                                        header + "\"1,234\",1970-01-01,p\n",
                                        header + "\xE9,1970-01-01,p\n",
                                        header + "1,13/01/1970,p\n1,01/13/1970,p\n",
                                        "n,d,y\n2 kg,1970-01-01,p\n",
                                        "n,n,d,y\n1,1,1970-01-01,p\n",
                                        "n,d,y\n1,1970-01-01,\n",
                                        "y,n,d\np,1,\nTotal,1,\n"};
  int advised = 0;
  for (const std::string command :
       {"train ", "tune ", "evaluate model.json ", "predict model.json "}) {
    const std::string help = shell.coppice(command + "--help");
    for (const std::string& text : faulty) {
      shell.write("bad.csv", text);
      const std::string error = shell.run(Shell::program + command + "bad.csv").error;
      for (auto at = error.find("--"); at != std::string::npos; at = error.find("--", at + 2)) {
        CAPTURE(command, error);
        CHECK_THAT(help, contains(error.substr(at, error.find_first_of(") \n", at) - at) + ' '));
        ++advised;
      }
    }
  }
  CHECK(advised > 60);
}

TEST_CASE("--encoding names the encoding, which is never guessed", "[cli]") {
  using namespace std::string_literals;
  const Shell shell;
  shell.write("t.csv",
              "\xB0"
              "C,y\n1,p\n2,q\n");
  CHECK_THAT(shell.refusal("train t.csv"), contains("--encoding"));
  CHECK_THAT(shell.coppice("train t.csv --encoding windows-1252"), contains("°C <= 1.5"));
  CHECK_THAT(shell.refusal("train t.csv --encoding ascii"), contains("t.csv: byte 1 is not"));
  CHECK_THAT(shell.refusal("train t.csv --encoding runes"), contains("\"runes\""));
  shell.write("u.csv", "\xFF\xFEk\0,\0y\0\n\0p\0,\0q\0"s);
  CHECK_THAT(shell.coppice("train - --encoding utf-16 < u.csv"), contains("q (1 of 1)"));
}

TEST_CASE("a value in brackets is no list", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "x,[a],y\n1,1,p\n[Not Available],1,p\n[],2,p\n3,2,q\n");
  CHECK_THAT(shell.coppice("train t.csv --missing '[Not Available]' --missing '[]' --ignore '[a]'"),
             contains("features: 1\n"));
}

TEST_CASE("--task classify takes any target, and classes keep their spelling", "[cli]") {
  const Shell shell;
  for (const std::string low : {"01", "0.50", "3000000000"}) {
    shell.write("t.csv", "x,y\n1," + low + "\n5,4\n");
    shell.train("t.csv --task classify");
    CHECK(shell.coppice("predict model.json t.csv") == "prediction\n" + low + "\n4\n");
    CHECK_THAT(shell.coppice("evaluate model.json t.csv"), contains("\naccuracy: 1.0000\n"));
  }
}

TEST_CASE("a flag finds a class as a later file would", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "x,y\n1,0.0\n1,0.0\n1,1.0\n");
  CHECK_THAT(shell.coppice("train t.csv --class-weight 1=5"), contains("1.0 (1 of 3)"));
  CHECK_THAT(shell.coppice("train t.csv --mistake-cost 1:0=5"), contains("1.0 (1 of 3)"));
}

TEST_CASE("--validation-data is read as the training file was", "[cli]") {
  const Shell shell;
  shell.write("t.csv", "x;y\n950;FALSE\n1.200,5;FALSE\n7.500;TRUE\n");
  shell.write("v.csv", "x;y\n1.000;False\n8.250;True\n");
  const std::string train = "train t.csv --prune reduced-error --validation-data v.csv";
  CHECK_THAT(shell.run(Shell::program + train).out, contains("leaves: 2\n"));
}

#endif
