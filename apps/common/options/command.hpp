// The framework that the three programs share. A `Program` is a list of `Command`s, each with its
// `Option`s and a function that gets the parsed `Arguments` and returns an `ExitCode`. That
// function reads its pattern through input.hpp, runs it under a `Watch`, and prints through
// output/.
//
// These are plain types so that only parser.cpp sees CLI11, which is slow to compile.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <lifelab/error.hpp>

namespace lifelab::cli {

enum ExitCode { done = 0, failed = 1, bad_usage = 2, interrupted = 130 };

class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Failure {
  ExitCode code;
  std::string message;
};

/// The exit code and message for the exception that is being handled.
Failure current_failure();
/// Prints an error as one line, and returns its code.
ExitCode announce(const Failure& failure);

struct Option {
  /// `PATTERN` for a positional argument, else `--rule` or `-g,--generations`.
  std::string names;
  /// What `--help` calls the value; empty for a flag.
  std::string value;
  std::string help;
  bool repeats = false;  ///< whether it takes several values

  [[nodiscard]] std::string first_name() const { return names.substr(0, names.find(',')); }
};
using Options = std::vector<Option>;

inline Options operator+(Options first, const Options& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

inline Options without(Options options, const std::vector<std::string>& names) {
  std::erase_if(options, [&](const Option& each) { return std::ranges::count(names, each.names); });
  return options;
}

/// What the user typed, under the first name of each option.
class Arguments {
 public:
  void set(const std::string& name, std::string value) { values_[name] = {std::move(value)}; }
  void set_all(const std::string& name, std::vector<std::string> values) {
    values_[name] = std::move(values);
  }
  void rename(const std::string& from, const std::string& to) {
    if (auto entry = values_.extract(from)) set_all(to, entry.mapped());
  }
  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }

  /// Throws `UsageError` if one of `names` was given. `complaint` follows that name.
  void forbid(const std::vector<std::string>& names, const std::string& complaint) const {
    for (const std::string& name : names) {
      if (has(name)) throw UsageError(name + ' ' + complaint);
    }
  }

  [[nodiscard]] std::optional<std::string> text(const std::string& name) const {
    return has(name) ? std::optional{values_.at(name).back()} : std::nullopt;
  }
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const {
    return has(name) ? values_.at(name) : std::vector<std::string>{};
  }

  /// Parses the value with `parse`, whose `Error` becomes a `UsageError` that names the option.
  template <typename Parse>
  auto get(const std::string& name, Parse parse) const -> std::optional<decltype(parse(name))> {
    if (!has(name)) return std::nullopt;
    try {
      return parse(values_.at(name).back());
    } catch (const Error& error) {
      throw UsageError(name + ": " + error.what());
    }
  }

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

using Execute = std::function<ExitCode(const Arguments&)>;

struct Command {
  std::string name;
  std::string summary;
  Options options;
  std::string examples;
  Execute execute;
};

struct Program {
  std::string name;
  std::string summary;
  std::string examples;
  std::vector<Command> commands;
  void (*print_devices)() = [] {};  ///< called after `--version` has printed its line
};

/// Parses the command line and executes the command that it names, or prints help.
ExitCode dispatch(int argc, const char* const* argv, const Program& program);
/// Calls `dispatch`, handling signals and printing errors. Returns the exit status.
int run_program(int argc, const char* const* argv, const Program& program);

}  // namespace lifelab::cli
