#include "interactive/web/request.hpp"

#include <cmath>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/text.hpp"

namespace lifelab::interactive {

Request::Request(std::string_view message) {
  const std::size_t end = message.find('\n');
  const std::string_view line = message.substr(0, end);
  if (end != std::string_view::npos) payload_ = message.substr(end + 1);
  if (line.size() > most_line_bytes || payload_.size() > most_payload_bytes)
    throw Error("the request is too large");
  const auto object = nlohmann::json::parse(line, nullptr, false);
  if (!object.is_object()) throw Error("a request must begin with a line of JSON");
  for (const auto& [name, value] : object.items()) {
    if (value.is_boolean()) fields_.emplace(name, value.get<bool>());
    if (value.is_number()) fields_.emplace(name, value.get<double>());
    if (value.is_string()) fields_.emplace(name, value.get<std::string>());
  }
}

template <typename Type>
const Type& Request::field(const std::string& name) const {
  const auto found = fields_.find(name);
  const Type* value = found != fields_.end() ? std::get_if<Type>(&found->second) : nullptr;
  if (value == nullptr) throw Error(fmt::format("the request lacks a valid {}", quote(name)));
  return *value;
}

bool Request::flag(const std::string& name) const { return has(name) && field<bool>(name); }

const std::string& Request::text(const std::string& name) const { return field<std::string>(name); }

double Request::number(const std::string& name, double low, double high) const {
  const double value = field<double>(name);
  if (value >= low && value <= high) return value;
  throw Error(fmt::format("{} must be from {} to {}", name, low, high));
}

int Request::integer(const std::string& name, int low, int high) const {
  return static_cast<int>(std::floor(number(name, low, high)));
}

Pixel Request::pixel() const {
  constexpr int farthest = 1 << 15;
  return {integer("x", -farthest, farthest), integer("y", -farthest, farthest)};
}

}  // namespace lifelab::interactive
