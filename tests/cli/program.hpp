// Runs the command-line example as a user would. Its tests exist only if it is built.
#pragma once

#ifdef COPPICE_CLI

#include <string>

#include "output/scratch.hpp"
#include "support/catch.hpp"

/// A scratch folder that holds the bundled data as `data/`.
class Shell : public Scratch {
 public:
  static constexpr const char* program = "'" COPPICE_CLI "' ";

  Shell() { std::filesystem::create_directory_symlink(COPPICE_DATA, *this / "data"); }

  /// What a run that must succeed prints.
  [[nodiscard]] std::string coppice(const std::string& arguments) const {
    return output_of(program + arguments);
  }

  /// Trains on `arguments` and saves model.json.
  void train(const std::string& arguments) const {
    REQUIRE_THAT(coppice("train -o model.json " + arguments), contains("\nleaves: "));
  }

  /// The message of a run that must fail in good order and print no result.
  [[nodiscard]] std::string refusal(const std::string& arguments) const {
    const Outcome outcome = run(program + arguments);
    CAPTURE(arguments);
    CHECK((outcome.status == 1 || outcome.status == 2));
    CHECK(outcome.out.empty());
    return outcome.error;
  }
};

#endif
