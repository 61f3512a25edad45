#pragma once

#include <atomic>
#include <functional>
#include <list>
#include <stop_token>
#include <thread>

#include "interactive/web/messages.hpp"
#include "interactive/web/tab.hpp"

namespace lifelab::interactive {

/// Slow work for one request, such as an analysis or a download. It fills in that request's reply,
/// and other requests are served meanwhile.
using BackgroundTask = std::function<void(Reply&, const std::stop_token&)>;

/// Runs each task on its own thread. Use it from one thread at a time.
class BackgroundTasks {
 public:
  /// `deliver` is called on a task's thread.
  explicit BackgroundTasks(std::function<void(TabId, const Reply&)> deliver)
      : deliver_(std::move(deliver)) {}

  /// `reply` is what the command has filled in so far. Throws `Error` if too many are running.
  void start(TabId tab, Reply reply, BackgroundTask task);
  /// Asks the task of that request to stop, or without a request all tasks of the tab.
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
