// The site's transport. Each connection from a page has a `Host` with one tab. worker.js relays
// their messages and schedules their work. These are the functions that it calls.
#include <algorithm>
#include <new>

#include "interactive/web/host.hpp"
#include "interactive/web/task_order.hpp"

using namespace lifelab::interactive;

extern "C" {

// In imports.js. They tell worker.js about the host that it is calling.
void send_to_page(const char* bytes, std::size_t size);
void start_task(int request, const char* order, std::size_t size);
void stop_task(int request);

/// Null if there is no memory for it.
Host* open_host() try {
  const auto start = [](TabId /*tab*/, int request, const std::string& order) {
    start_task(request, order.data(), order.size());
  };
  const auto stop = [](TabId /*tab*/, int request) { stop_task(request); };
  return new Host{{}, {}, TaskWorkers{start, stop}};
} catch (const std::bad_alloc&) {
  return nullptr;
}

void close_host(Host* host) { delete host; }

void receive(Host* host, const char* message, std::size_t size) {
  host->receive(0, {message, size});
}

/// The milliseconds until the next tick is due, or -1 if only a message can make one due.
double tick(Host* host) {
  const auto due = host->tick();
  if (!due) return -1;
  const std::chrono::duration<double, std::milli> wait = *due - Player::Clock::now();
  return std::max(wait.count(), 0.0);
}

void deliver(Host* host) {
  for (auto batch = host->poll(); !batch.empty(); batch = host->poll()) {
    for (const Outgoing& each : batch) send_to_page(each.message.data(), each.message.size());
  }
}

void answer(int request, const char* order, std::size_t size) {
  const auto send = [](const std::string& bytes) { send_to_page(bytes.data(), bytes.size()); };
  send(answer_order(request, {order, size}, send));
}
}
