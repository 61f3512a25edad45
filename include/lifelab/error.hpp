#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <system_error>

namespace lifelab {

/// The base class of all lifelab exceptions, also thrown for a bad argument. `what()` is one
/// readable line: the location, the cause and, if there is one, the fix.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message) : std::runtime_error(message) {}
};

/// Text that is not a valid pattern. Lines and columns count from 1; 0 means not applicable.
class ParseError : public Error {
 public:
  ParseError(std::string file, std::uint64_t line, std::uint64_t column, const std::string& cause);

  [[nodiscard]] const std::string& file() const { return file_; }
  [[nodiscard]] std::uint64_t line() const { return line_; }
  [[nodiscard]] std::uint64_t column() const { return column_; }

 private:
  std::string file_;
  std::uint64_t line_;
  std::uint64_t column_;
};

/// A file that cannot be opened, read or written.
class FileError : public Error {
 public:
  FileError(const std::string& message, std::error_code code) : Error(message), code_(code) {}

  [[nodiscard]] std::error_code code() const { return code_; }

 private:
  std::error_code code_;
};

/// Work that needs more memory than it is allowed.
class MemoryError : public Error {
 public:
  using Error::Error;
};

/// The GPU failed or was lost. A simulation goes back to the last generation that it copied from
/// it.
class DeviceError : public Error {
 public:
  using Error::Error;
};

/// A call was stopped through its `Control`, and has no partial result to return.
class StoppedError : public Error {
 public:
  StoppedError() : Error("stopped on request") {}
};

}  // namespace lifelab
