#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include <lifelab/version.hpp>

#include "common/options/command.hpp"
#include "common/output/console.hpp"
#include "support/text.hpp"

namespace lifelab::cli {
namespace {

void declare(const Command& command, CLI::App& app) {
  CLI::App& subcommand = *app.add_subcommand(command.name, command.summary);
  subcommand.footer("Examples:\n" + command.examples);
  for (const Option& option : command.options) {
    if (option.value.empty() && option.names.starts_with('-')) {
      subcommand.add_flag(option.names, option.help)->disable_flag_override();
    } else {
      CLI::Option& added =
          *subcommand.add_option(option.names, option.help)->type_name(option.value);
      if (option.repeats) added.expected(1, -1)->allow_extra_args();
    }
  }
}

[[noreturn]] void refuse(const std::string& what, const std::string& word,
                         const std::vector<std::string>& known, const std::string& help) {
  const auto guess = near_miss(word, known);
  throw UsageError(fmt::format(
      "{} {}; {}", what, quote(word),
      guess ? fmt::format("did you mean {}?", *guess) : fmt::format("see '{} --help'", help)));
}

/// CLI11 splits an argument such as `[a,b]` into a list, and would split a pasted `[code]…[/code]`
/// too. Appending a null character, which no real argument holds, stops that. The words are
/// returned in reverse, as CLI11 wants them.
std::vector<std::string> shielded(int argc, const char* const* argv) {
  std::vector<std::string> words;
  for (int i = argc - 1; i > 0; --i) {
    std::string& word = words.emplace_back(argv[i]);
    if (word.starts_with('[') && word.ends_with(']')) word += '\0';
  }
  return words;
}

std::vector<std::string> unshielded(std::vector<std::string> words) {
  for (std::string& word : words) std::erase(word, '\0');
  return words;
}

Arguments arguments_of(const Command& command, const CLI::App& parsed) {
  Arguments arguments;
  std::vector<std::string> flags;
  for (const Option& option : command.options) {
    const CLI::Option& given = *parsed.get_option(option.first_name());
    if (given.count() != 0) arguments.set_all(option.first_name(), unshielded(given.results()));
    if (option.names.starts_with('-')) flags.emplace_back(split(option.names, ',').back());
  }
  for (const std::string& extra : parsed.remaining()) {
    if (extra == "--") continue;
    const std::string help = parsed.get_parent()->get_name() + " " + command.name;
    if (extra.starts_with('-'))
      refuse("unknown option", extra.substr(0, extra.find('=')), flags, help);
    refuse("unexpected argument", extra, {}, help);
  }
  return arguments;
}

}  // namespace

ExitCode dispatch(int argc, const char* const* argv, const Program& program) {
  CLI::App app{program.summary, program.name};
  app.allow_extras();                      // so that they can be refused with a suggestion
  app.allow_windows_style_options(false);  // a path may start with a slash
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(28);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.group("Commands");
  app.footer(fmt::format("Examples:\n{}\n\n'{} COMMAND --help' lists a command's options.",
                         program.examples, program.name));
  const CLI::Option& version_flag =
      *app.add_flag("--version")->description("Print the version and the instruction set in use");
  std::vector<std::string> names;
  for (const Command& command : program.commands) {
    declare(command, app);
    names.push_back(command.name);
  }
  try {
    app.parse(shielded(argc, argv));
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return done;
  } catch (const CLI::ParseError& error) {
    throw UsageError(printable(error.what()));
  }
  if (version_flag.count() != 0) {
    print(fmt::format("lifelab {} ({})\n", version(), instruction_set()));
    program.print_devices();
    return done;
  }
  if (const auto extras = app.remaining(); !extras.empty()) {
    if (extras.front().starts_with('-'))
      refuse("a command must come before", extras.front(), {}, program.name);
    refuse("unknown command", extras.front(), names, program.name);
  }
  for (const Command& command : program.commands) {
    const CLI::App& parsed = *app.get_subcommand(command.name);
    if (parsed.parsed()) return command.execute(arguments_of(command, parsed));
  }
  print_error(app.help());
  return bad_usage;
}

}  // namespace lifelab::cli
