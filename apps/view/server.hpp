#pragma once

#include <functional>
#include <optional>
#include <string>

#include "interactive/web/host.hpp"

namespace lifelab::view {

/// Serves the page on 127.0.0.1 until `was_interrupted`, and relays its WebSocket messages to and
/// from `host`. Port 0 picks a free port, and no port prefers the usual one. Throws `Error`.
void serve(interactive::Host& host, std::optional<unsigned> port,
           const std::function<void(const std::string& url)>& on_listening);

}  // namespace lifelab::view
