// A subcommand and its flags. CLI11 is slow to compile, so only command.cpp includes it.
#pragma once

#include <charconv>
#include <concepts>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "coppice/data/error.hpp"

namespace CLI {
class App;
}

namespace cli {

struct Flag {
  std::string name;   ///< "--max-depth", or "-o,--output"
  std::string value;  ///< what the help calls its value
  std::string help;
};

/// The words that a flag accepts, and what each stands for.
template <class T>
using Choices = std::vector<std::pair<std::string, T>>;

/// The number that the whole of `word` spells, if it spells one.
std::optional<double> number_in(const std::string& word);

/// Flags write into the variables that they are given, which must outlive the program's run.
class Command {
 public:
  explicit Command(CLI::App& app) : app_(&app) {}

  /// The flags that follow are listed under `title`.
  void section(std::string title) { section_ = std::move(title); }
  /// Ends the help.
  void footer(const std::string& text);
  /// What to do once the flags are read.
  void on_run(std::function<void()> run);

  /// A required value that has no flag.
  void argument(const std::string& name, std::string& into, const std::string& help);
  /// A flag without a value.
  void toggle(const std::string& name, const std::string& help, const std::function<void()>& set);
  /// A flag with a value. `read` throws `coppice::OptionError` with what it expected instead.
  void option(const Flag& flag, const std::function<void(const std::string&)>& read);
  /// A flag that can be given many times.
  void list(const Flag& flag, std::vector<std::string>& into);

  template <class Text>
  void text(const Flag& flag, Text& into) {
    option(flag, [&into](const std::string& word) { into = word; });
  }

  template <class Number>
  void number(const Flag& flag, std::optional<Number>& into) {
    option(flag, [&into](const std::string& word) { into = parse<Number>(word); });
  }

  template <class Number>
  void number(const Flag& flag, Number& into) {
    option(flag, [&into](const std::string& word) { into = parse<Number>(word); });
  }

  template <class T, class Into>
  void choice(const Flag& flag, Into& into, const Choices<T>& choices) {
    option(flag, [&into, choices](const std::string& word) {
      std::string known;
      for (const auto& [name, value] : choices) {
        if (name == word) return void(into = value);
        known += ' ' + name;
      }
      throw coppice::OptionError("one of:" + known);
    });
  }

  /// Plain decimal digits: CLI11 would read 010 as eight.
  template <std::integral Number>
  static Number parse(std::string_view word) {
    Number value{};
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
    if (error == std::errc{} && end == word.data() + word.size()) return value;
    if (error == std::errc::result_out_of_range) throw coppice::OptionError("fewer digits");
    throw coppice::OptionError(std::unsigned_integral<Number> ? "a whole number >= 0"
                                                              : "a whole number");
  }

  template <std::floating_point Number>
  static Number parse(const std::string& word) {
    const auto number = number_in(word);
    return number ? *number : throw coppice::OptionError("a number");
  }

 private:
  CLI::App* app_;
  std::string section_ = "Options";
};

class Program {
 public:
  Program(const std::string& description, const std::string& footer);
  ~Program();

  Command command(const std::string& name, const std::string& description);

  /// Runs the subcommand that the arguments name. Returns 0, or 2 after a mistake in the flags.
  int run(int argc, char** argv);

 private:
  std::unique_ptr<CLI::App> app_;
};

}  // namespace cli
