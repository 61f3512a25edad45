// The editor as a page sees it. A `Host` parses each `Request`, and executes its command on the one
// `Editor` and on the `Tab` that sent it. Slow commands finish as `BackgroundTasks`. What goes back
// is a `Reply` to a request, or a frame that is drawn from a `Scene`.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "interactive/web/background_tasks.hpp"
#include "interactive/web/request.hpp"

namespace lifelab::interactive {

struct Outgoing {
  TabId tab;
  std::string message;
};

/// The other end of the editor's page: requests in, frames and replies out. A transport only
/// carries these bytes, and numbers the tabs. Any thread may call it.
class Host {
 public:
  Host(const World& world, const SimulationOptions& options);

  /// Executes a request. A bad one gets a reply that says so.
  void receive(TabId id, std::string_view message);
  void forget(TabId id);

  /// Waits until there is something to send, and draws the frames that are due, on one thread at
  /// a time. Gives nothing after `close`.
  std::vector<Outgoing> next_messages();
  /// Also pauses the world.
  void close();

  [[nodiscard]] World world() const;
  /// These two act as the page's Open and Pause do.
  void open(const World& world);
  void pause();

 private:
  void serve(TabId id, const Request& request, Reply& reply);
  void mark_stale();
  Scene scene_for(Tab& tab);

  mutable std::mutex mutex_;
  std::condition_variable has_output_;
  std::map<TabId, Tab> tabs_;
  std::vector<Outgoing> outbox_;
  bool is_closed_ = false;
  Editor editor_;  // these two are last, because their threads use the rest
  BackgroundTasks tasks_;
};

}  // namespace lifelab::interactive
