#include "guard.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "interactive/web/page_files.hpp"
#include "support/platform/platform.hpp"
#include "support/text.hpp"

namespace lifelab::view {
namespace {

std::string random_token() {
  std::array<unsigned char, 16> bytes{};
  platform::fill_with_random_bytes(bytes);
  std::string token;
  for (const unsigned char byte : bytes) token += fmt::format("{:02x}", byte);
  return token;
}

/// Compares in constant time, so that the time of a response does not reveal how much of a guess
/// was right.
bool is_same_secret(std::string_view given, std::string_view secret) {
  if (given.size() != secret.size()) return false;
  int difference = 0;
  for (std::size_t i = 0; i < secret.size(); ++i) difference |= given[i] ^ secret[i];
  return difference == 0;
}

/// Names are looked up among the embedded files, and never on the disk.
Response page_file(std::string_view name) {
  const auto files = interactive::page_files();
  const auto file = std::ranges::find(files, name, &interactive::PageFile::name);
  if (file == files.end()) return {404, "There is no such page.\n"};
  if (name.ends_with(".js")) return {200, file->text, "text/javascript; charset=utf-8"};
  if (name.ends_with(".css")) return {200, file->text, "text/css; charset=utf-8"};
  return {200, file->text, "text/html; charset=utf-8"};
}

}  // namespace

Guard::Guard(unsigned port) : port_(port), token_(random_token()) {}

std::string Guard::url() const {
  return fmt::format("http://127.0.0.1:{}/?token={}", port_, token_);
}

std::string Guard::policy() const {
  return fmt::format(
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
      "connect-src ws://127.0.0.1:{0} ws://localhost:{0}; "
      "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
      port_);
}

/// Any other host name could be one that a foreign site has pointed at 127.0.0.1 (DNS rebinding).
bool Guard::is_own_host(std::string_view host) const {
  if (!consume(host, "127.0.0.1") && !consume(host, "localhost")) return false;
  return host == fmt::format(":{}", port_) || (host.empty() && port_ == 80);
}

bool Guard::has_token(std::string_view query) const {
  return std::ranges::any_of(split(query, '&'), [this](std::string_view field) {
    return consume(field, "token=") && is_same_secret(field, token_);
  });
}

Response Guard::respond(const RequestHead& request) const {
  if (!is_own_host(request.host)) return {403, "This host is not served.\n"};
  if (request.origin && *request.origin != fmt::format("http://{}", request.host))
    return {403, "This origin is not served.\n"};
  if (request.method != "GET") return {405, "Only GET is served.\n"};
  const std::size_t mark = std::min(request.target.find('?'), request.target.size());
  std::string_view path = request.target.substr(0, mark);
  if (!consume(path, "/")) return {400, "The target must be a path.\n"};
  // Scripts and styles are the same for everyone, and a browser asks for them without the token.
  if (!request.is_upgrade && (path.ends_with(".js") || path.ends_with(".css")))
    return page_file(path);
  if (!has_token(request.target.substr(std::min(mark + 1, request.target.size()))))
    return {403, "Open the whole address that 'lifelab view' printed, with its token.\n"};
  if (request.is_upgrade && path == "socket") return {Response::opens_socket};
  return page_file(path.empty() ? "editor.html" : path);
}

}  // namespace lifelab::view
