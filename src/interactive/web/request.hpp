#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <variant>

#include "interactive/camera.hpp"

namespace lifelab::interactive {

/// Limits on one message from a page: its JSON line, and its payload of pasted text or a file.
inline constexpr std::size_t most_line_bytes = 1 << 16;
inline constexpr std::size_t most_payload_bytes = 1 << 26;

/// A message from a page: a line with a flat JSON object, and then any bytes as its payload. Every
/// function throws `Error` if the message is malformed.
class Request {
 public:
  /// `message` must outlive the request.
  explicit Request(std::string_view message);

  [[nodiscard]] bool has(const std::string& name) const { return fields_.contains(name); }
  /// False if it is missing.
  [[nodiscard]] bool flag(const std::string& name) const;
  [[nodiscard]] const std::string& text(const std::string& name) const;
  [[nodiscard]] double number(const std::string& name, double low, double high) const;
  [[nodiscard]] int integer(const std::string& name, int low, int high) const;
  /// Parsed from a string, since JavaScript's numbers are exact only up to 2^53.
  [[nodiscard]] BigInt big(const std::string& name) const { return BigInt{text(name)}; }
  /// `x` and `y`.
  [[nodiscard]] Pixel pixel() const;
  [[nodiscard]] std::string_view payload() const { return payload_; }

 private:
  template <typename Type>
  const Type& field(const std::string& name) const;

  std::map<std::string, std::variant<bool, double, std::string>> fields_;
  std::string_view payload_;
};

}  // namespace lifelab::interactive
