#include "common/options/command.hpp"

#include <new>

#include <fmt/core.h>

#include "common/output/console.hpp"
#include "common/signals.hpp"

namespace lifelab::cli {

Failure current_failure() {
  try {
    throw;
  } catch (const Failure& failure) {
    return failure;
  } catch (const UsageError& error) {
    return {bad_usage, error.what()};
  } catch (const std::bad_alloc&) {
    return {failed, "out of memory"};
  } catch (const std::exception& error) {
    return {failed, error.what()};
  }
}

ExitCode announce(const Failure& failure) {
  try {
    flush_output();
  } catch (const FileError&) {
    // A second failure here must not hide the one that is being reported.
  }
  print_error(fmt::format("lifelab: {}\n", failure.message));
  return failure.code;
}

int run_program(int argc, const char* const* argv, const Program& program) {
  handle_signals();
  try {
    const ExitCode code = dispatch(argc, argv, program);
    flush_output();
    return leave(code);
  } catch (...) {
    return leave(announce(current_failure()));
  }
}

}  // namespace lifelab::cli
