#pragma once

#include <memory>
#include <optional>
#include <string>

#include "interactive/web/host.hpp"

namespace lifelab::view {

/// Serves the page on 127.0.0.1, and carries its messages to and from `host` over WebSockets.
class Server {
 public:
  /// Listens on `port`, or on any free one for 0. Without one it prefers `usual_port`.
  /// Throws `Error`.
  Server(interactive::Host& host, std::optional<unsigned> port, unsigned usual_port);
  ~Server();

  [[nodiscard]] std::string url() const;
  /// Returns once `was_interrupted`.
  void run();

 private:
  struct State;  // only server.cpp sees Beast, which is slow to compile
  std::unique_ptr<State> state_;
};

}  // namespace lifelab::view
