// Decides which HTTP requests are served. Any web page that the user visits can send requests to
// this machine, and so can its other users.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lifelab::view {

struct RequestHead {
  std::string_view method;
  std::string_view target;
  std::string_view host;
  std::optional<std::string_view> origin;
  bool is_upgrade;
};

struct Response {
  static constexpr unsigned opens_socket = 101;

  unsigned status;
  std::string_view body{};
  std::string_view type = "text/plain; charset=utf-8";
};

class Guard {
 public:
  /// Generates a random token.
  explicit Guard(unsigned port);

  [[nodiscard]] std::string url() const;
  /// The value of `Content-Security-Policy`.
  [[nodiscard]] std::string policy() const;
  [[nodiscard]] Response respond(const RequestHead& request) const;

 private:
  [[nodiscard]] bool is_own_host(std::string_view host) const;
  [[nodiscard]] bool has_token(std::string_view query) const;

  unsigned port_;
  std::string token_;
};

}  // namespace lifelab::view
