#include "interactive/web/background_tasks.hpp"

#include "interactive/failure.hpp"

namespace lifelab::interactive {

void BackgroundTasks::start(TabId tab, Reply reply, BackgroundTask task) {
  constexpr std::size_t most_at_once = 4;
  running_.remove_if([](const Running& running) { return running.is_done.load(); });
  if (running_.size() == most_at_once) throw Error("too much is under way; try again in a moment");
  Running& running = running_.emplace_back();
  running.tab = tab;
  running.request = reply.request;
  running.thread = std::jthread{[this, &running, reply = std::move(reply),
                                 task = std::move(task)](const std::stop_token& stop) mutable {
    reply.error = failure_of([&] { task(reply, stop); });
    deliver_(running.tab, reply);
    running.is_done = true;
  }};
}

void BackgroundTasks::stop(TabId tab, std::optional<int> request) {
  for (Running& running : running_) {
    if (running.tab == tab && request.value_or(running.request) == running.request)
      running.thread.request_stop();
  }
}

}  // namespace lifelab::interactive
