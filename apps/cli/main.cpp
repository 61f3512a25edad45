#include <new>

#include <fmt/core.h>

#include "command.hpp"
#include "console.hpp"
#include "signals.hpp"

namespace {

using namespace lifelab::cli;

ExitCode fail(ExitCode code, std::string_view message) {
  try {
    flush_output();
  } catch (const lifelab::FileError&) {
    // The first fault is the one to report.
  }
  print_error(fmt::format("lifelab: {}\n", message));
  return code;
}

}  // namespace

int main(int argc, char** argv) {
  handle_signals();
  try {
    const ExitCode code = dispatch(
        argc, argv,
        {run_command(), convert_command(), show_command(), animate_command(), plot_command(),
         play_command(), view_command(), identify_command(), census_command(), list_command()});
    flush_output();
    return code;
  } catch (const UsageError& error) {
    return fail(bad_usage, error.what());
  } catch (const std::bad_alloc&) {
    return fail(failed, "out of memory");
  } catch (const std::exception& error) {
    return fail(failed, error.what());
  }
}
