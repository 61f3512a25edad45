// Running another program, without a shell.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace lifelab::platform {

/// A program that reads its standard input from this one. Ctrl-C at the terminal does not reach it.
class Child {
 public:
  /// Starts `arguments[0]` from `PATH`, with its output and errors going to the new file `log`.
  /// Throws `FileError` if it cannot be started.
  Child(const std::vector<std::string>& arguments, const std::filesystem::path& log);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  /// Kills the program if it is still running.
  ~Child();

  /// Returns false if the program has stopped reading.
  bool write(std::string_view bytes);
  /// Ends the program's input, waits for it to exit, and returns whether it succeeded.
  bool finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace lifelab::platform
