#include "command.hpp"

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <iostream>

namespace cli {

std::optional<double> number_in(const std::string& word) {
  char* end = nullptr;
  const double number = std::strtod(word.c_str(), &end);
  return word.empty() || *end != '\0' ? std::nullopt : std::optional(number);
}

void Command::footer(const std::string& text) { app_->footer(text); }

void Command::on_run(std::function<void()> run) { app_->callback(std::move(run)); }

void Command::argument(const std::string& name, std::string& into, const std::string& help) {
  app_->add_option(name, into, help)->required()->option_text(" ");
}

void Command::toggle(const std::string& name, const std::string& help,
                     const std::function<void()>& set) {
  app_->add_flag_callback(name, set, help)->group(section_);
}

void Command::option(const Flag& flag, const std::function<void(const std::string&)>& read) {
  const auto read_or_explain = [read, name = flag.name](const std::string& word) {
    try {
      if (word.empty()) throw coppice::OptionError("a value");
      read(word);
    } catch (const coppice::OptionError& expected) {
      throw CLI::ValidationError(name + " is \"" + word + "\", expected " + expected.what());
    }
  };
  app_->add_option_function<std::string>(flag.name, read_or_explain, flag.help)
      ->option_text(flag.value)
      ->group(section_);
}

void Command::list(const Flag& flag, std::vector<std::string>& into) {
  // Given a vector, CLI11 would take a value in brackets for a list.
  const auto add = [&into](const std::string& word) { into.push_back(word); };
  app_->add_option_function<std::string>(flag.name, add, flag.help)
      ->trigger_on_parse()
      ->option_text(flag.value)
      ->group(section_);
}

Program::Program(const std::string& description, const std::string& footer)
    : app_(std::make_unique<CLI::App>(description, "coppice")) {
  app_->footer(footer);
  app_->set_version_flag("--version", "coppice " COPPICE_VERSION);
  app_->require_subcommand(0, 1);
  app_->get_formatter()->column_width(32);
  // Later releases of CLI11 would rewrap the examples.
  [](auto& help) {
    if constexpr (requires { help.enable_footer_formatting(false); }) {
      help.enable_footer_formatting(false);
    }
  }(*app_->get_formatter());
}

Program::~Program() = default;

Command Program::command(const std::string& name, const std::string& description) {
  return Command(*app_->add_subcommand(name, description));
}

int Program::run(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
    if (!app_->get_subcommands().empty()) return 0;
    std::cerr << app_->help();
  } catch (const CLI::Success& asked_for_help) {
    return app_->exit(asked_for_help);
  } catch (const CLI::ParseError& error) {
    std::cerr << "coppice: " << error.what() << "\nRun with --help to see the options.\n";
  }
  return 2;
}

}  // namespace cli
