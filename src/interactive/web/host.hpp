// The editor as a page sees it. A `Host` parses each `Request`, and executes its command on the one
// `Editor` and on the `Tab` that sent it. A slow command ends as a `BackgroundTask`. What goes back
// is a `Reply` to a request, or a frame that is drawn from a `Scene`.
#pragma once

#include <atomic>
#include <condition_variable>
#include <list>
#include <map>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "interactive/web/commands.hpp"

namespace lifelab::interactive {

struct Outgoing {
  TabId tab;
  std::string message;
};

/// Without threads, the transport runs each slow command in a separate worker.
struct TaskWorkers {
  /// Calls `answer_order` in a worker, and sends the result to the tab.
  std::function<void(TabId, int request, const std::string& order)> start;
  /// Terminates that worker if it is still running, and then replies with an error.
  std::function<void(TabId, int request)> stop;
};

/// The back end of the editor's page: it takes requests, and returns frames and replies. A
/// transport only carries these bytes, and numbers the tabs. Any thread may call it.
class Host {
 public:
  /// With `workers` it starts no thread, and the transport calls `tick` and `poll` in turn.
  Host(const World& world, const SimulationOptions& options,
       std::optional<TaskWorkers> workers = {});

  /// Executes a request. A bad one gets an error reply.
  void receive(TabId id, std::string_view message);
  void forget(TabId id);

  /// Waits until there is something to send, and draws the frames that are due, on one thread at a
  /// time. Returns nothing after `close`.
  std::vector<Outgoing> next_messages() { return take_messages(true); }
  /// The same without waiting, so it may return nothing. Call it until it does.
  std::vector<Outgoing> poll() { return take_messages(false); }
  /// See `Player::tick`.
  std::optional<Player::Clock::time_point> tick() { return editor_.player().tick(); }
  /// Also pauses the world.
  void close();

  [[nodiscard]] World world() const { return editor_.world(); }
  /// See `UndoHistory`.
  [[nodiscard]] std::map<int, World> edited_starts();
  /// These two act as the page's Open and Pause do.
  void open(const World& world);
  void pause();

 private:
  struct TaskThread {
    TabId tab = 0;
    int request = 0;
    std::atomic<bool> is_done = false;
    std::jthread thread;
  };

  /// `reply` is what the command has filled in so far.
  void start_task(TabId id, Reply reply, BackgroundTask task);
  /// Without a request it stops all the tab's tasks.
  void stop_tasks(TabId id, std::optional<int> request = {});
  void serve(TabId id, std::string_view message, Reply& reply);
  std::vector<Outgoing> take_messages(bool waits);
  std::string draw(TabId id, const Scene& scene);
  void request_frames();
  /// Tells the player which views the tabs show.
  void update_views();
  Scene scene_for(Tab& tab);

  mutable std::mutex mutex_;
  std::condition_variable has_output_;
  std::map<TabId, Tab> tabs_;
  std::vector<Outgoing> outbox_;
  bool is_closed_ = false;
  std::optional<TaskWorkers> workers_;
  Editor editor_;  // these two are last, because their threads use the rest
  std::list<TaskThread> tasks_;
};

}  // namespace lifelab::interactive
