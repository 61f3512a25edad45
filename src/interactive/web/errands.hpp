#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <stop_token>
#include <thread>

#include "interactive/web/messages.hpp"
#include "interactive/web/tab.hpp"

namespace lifelab::interactive {

/// Work that a request must wait for, and that the others must not. It fills in the reply.
using Errand = std::function<void(Reply&, const std::stop_token&)>;

/// Runs each errand on a thread of its own. Use it from one thread at a time.
class Errands {
 public:
  /// `deliver` is called on an errand's thread.
  explicit Errands(std::function<void(TabId, const Reply&)> deliver)
      : deliver_(std::move(deliver)) {}

  /// Throws `Error` if too many are running.
  void start(TabId tab, int request, Errand errand);
  /// Without a request, all those of the tab.
  void stop(TabId tab, std::optional<int> request = {});

 private:
  struct Running {
    TabId tab = 0;
    int request = 0;
    std::atomic<bool> is_done = false;
    std::jthread thread;
  };

  std::function<void(TabId, const Reply&)> deliver_;
  std::list<Running> running_;
};

}  // namespace lifelab::interactive
