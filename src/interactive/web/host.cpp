#include "interactive/web/host.hpp"

#include <algorithm>
#include <limits>
#include <utility>

#include "interactive/failure.hpp"
#include "interactive/web/commands.hpp"
#include "interactive/web/task_order.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab::interactive {
namespace {

/// At most two frames are in flight to a tab, so that one is made while the page draws the other.
/// More would only arrive late. A hidden page confirms no frames, and so is sent no more.
bool needs_frame(const Tab& tab) { return tab.is_stale && tab.frames_in_flight < 2; }

void confirm_frame(Tab& tab) { tab.frames_in_flight = std::max(tab.frames_in_flight - 1, 0); }

/// This compares the trees' roots and not their cells. It is quick, and at worst a picture that has
/// not changed is drawn again.
bool is_same_picture(const Tab::Picture& a, const Tab::Picture& b) {
  const auto is_same = [](const Quadtree& first, const Quadtree& second) {
    return first.root == second.root && first.x == second.x && first.y == second.y;
  };
  return is_same(occupied_cells(a.world), occupied_cells(b.world)) &&
         std::ranges::equal(states_of(a.world).digits, states_of(b.world).digits, is_same) &&
         a.world.generation() == b.world.generation() && a.world.rule() == b.world.rule() &&
         a.world.grid() == b.world.grid() && a.window == b.window && a.zoom == b.zoom &&
         a.view == b.view && a.since == b.since;
}

int request_number(const Request& request, const std::string& name) {
  return request.integer(name, 0, std::numeric_limits<int>::max());
}

}  // namespace

Host::Host(const World& world, const SimulationOptions& options, std::optional<TaskWorkers> workers)
    : workers_(std::move(workers)),
      editor_(
          world, options,
          [this] {
            const std::scoped_lock lock{mutex_};
            request_frames();
          },
          workers_ ? Ticking::by_caller : Ticking::own_thread) {}

void Host::start_task(TabId id, Reply reply, BackgroundTask task) {
  constexpr std::size_t most_at_once = 4;
  tasks_.remove_if([](const TaskThread& each) { return each.is_done.load(); });
  if (tasks_.size() == most_at_once)
    throw Error("too many tasks are running; try again in a moment");
  TaskThread& running = tasks_.emplace_back();
  running.tab = id;
  running.request = reply.request;
  running.thread = std::jthread{[this, &running, reply = std::move(reply),
                                 task = std::move(task)](const std::stop_token& stop) mutable {
    reply.report = [&](const std::string& json) {
      const std::scoped_lock lock{mutex_};
      outbox_.push_back({running.tab, progress_message(running.request, json)});
      has_output_.notify_one();
    };
    reply.error = failure_of([&] { task(reply, stop); });
    std::string message = reply_message(reply);
    const std::scoped_lock lock{mutex_};
    outbox_.push_back({running.tab, std::move(message)});
    has_output_.notify_one();
    running.is_done = true;
  }};
}

void Host::stop_tasks(TabId id, std::optional<int> request) {
  for (TaskThread& each : tasks_) {
    if (each.tab == id && request.value_or(each.request) == each.request)
      each.thread.request_stop();
  }
}

void Host::request_frames() {
  for (auto& [id, tab] : tabs_) tab.is_stale = true;
  has_output_.notify_one();
}

void Host::receive(TabId id, std::string_view message) {
  const std::scoped_lock lock{mutex_};
  Reply reply;
  reply.error = failure_of([&] { serve(id, message, reply); });
  if (!reply.error.empty()) outbox_.push_back({id, reply_message(reply)});
  has_output_.notify_one();
}

void Host::serve(TabId id, std::string_view message, Reply& reply) {
  const Request request{message};
  const std::string& command = request.text("command");
  if (command == "hello") {
    tabs_[id] = {};
    outbox_.push_back({id, welcome_message()});
  }
  if (!tabs_.contains(id)) throw Error("the first request must be hello");
  Tab& tab = tabs_.at(id);
  if (command == "drawn") return confirm_frame(tab);
  tab.last_request = reply.request = request_number(request, "id");
  request_frames();
  if (command == "stop") {
    const int number = request_number(request, "request");
    return workers_ ? workers_->stop(id, number) : stop_tasks(id, number);
  }
  Context context{request, editor_, tab, tabs_, reply};
  const Playback before = editor_.player().playback();
  const Origin origin = editor_.origin();
  const bool is_unkept = tab.kept_run.value_or(before.run) != before.run;
  execute(context);
  if (is_unkept && editor_.origin().opening != origin.opening) {
    Reply replaced;
    fill_for_keeping(replaced, before, origin);
    outbox_.push_back({id, reply_message(replaced)});
  }
  update_views();
  reply.has_selection = editor_.selection().has_value();
  if (context.task && workers_)
    return workers_->start(id, reply.request, task_order(message, editor_, tab));
  if (context.task) return start_task(id, reply, std::move(context.task));
  if (request.flag("reply") || !reply.notes.empty()) outbox_.push_back({id, reply_message(reply)});
}

void Host::forget(TabId id) {
  const std::scoped_lock lock{mutex_};
  stop_tasks(id);
  if (auto gone = tabs_.extract(id); gone && gone.mapped().stroke) gone.mapped().stroke->release();
  update_views();
}

void Host::update_views() {
  std::vector<View> views;
  for (const auto& [id, tab] : tabs_) views.push_back(tab.view);
  editor_.player().set_views(std::move(views));
}

Scene Host::scene_for(Tab& tab) {
  const Playback playback = editor_.player().playback();
  // The camera must not follow the cells during a stroke, or they would slide under the pointer.
  if (!tab.stroke) tab.camera.track(playback.world);
  const Viewport viewport = tab.camera.viewport();
  const History history = playback.history(tab.view);
  const auto last = std::exchange(tab.picture, {{playback.world, viewport.window, viewport.zoom,
                                                 history.view(), history.since()}});
  // Rules that are equal may still differ in their colors.
  const bool has_new_rule = !last || &RuleDefinition::of(last->world.rule()) !=
                                         &RuleDefinition::of(playback.world.rule());
  tab.is_stale = false;
  ++tab.frames_in_flight;
  return {.playback = playback,
          .populations = editor_.player().populations(),
          .selection = editor_.selection(),
          .can_undo = editor_.can_undo(),
          .can_redo = editor_.can_redo(),
          .origin = editor_.origin(),
          .tab = tab,
          .has_new_pixels = has_new_rule || !is_same_picture(*last, *tab.picture),
          .has_new_rule = has_new_rule};
}

std::vector<Outgoing> Host::take_messages(bool waits) {
  std::unique_lock lock{mutex_};
  has_output_.wait(lock, [&] {
    return !waits || is_closed_ || !outbox_.empty() ||
           std::ranges::any_of(tabs_, [](const auto& entry) { return needs_frame(entry.second); });
  });
  if (is_closed_) return {};
  if (!outbox_.empty()) return std::exchange(outbox_, {});
  std::map<TabId, Scene> scenes;
  for (auto& [id, tab] : tabs_) {
    if (needs_frame(tab)) scenes.emplace(id, scene_for(tab));
  }
  lock.unlock();
  std::vector<Outgoing> frames;
  for (const auto& [id, scene] : scenes) frames.push_back({id, draw(id, scene)});
  return frames;
}

/// The frame, or else a reply that says why there is none.
std::string Host::draw(TabId id, const Scene& scene) {
  std::string frame;
  const std::string failure = failure_of([&] { frame = frame_message(scene); });
  if (failure.empty()) return frame;
  const std::scoped_lock lock{mutex_};
  if (const auto found = tabs_.find(id); found != tabs_.end()) {
    confirm_frame(found->second);
    found->second.picture.reset();
  }
  return reply_message({.error = failure});
}

void Host::close() {
  const std::scoped_lock lock{mutex_};
  is_closed_ = true;
  editor_.player().pause();
  for (const auto& [id, tab] : tabs_) stop_tasks(id);
  has_output_.notify_one();
}

void Host::pause() {
  const std::scoped_lock lock{mutex_};
  editor_.player().pause();
  request_frames();
}

std::map<int, World> Host::edited_starts() {
  const std::scoped_lock lock{mutex_};
  editor_.end_gesture();
  return editor_.history().edited_starts();
}

void Host::open(const World& world) {
  const std::scoped_lock lock{mutex_};
  editor_.open(world);
  for (auto& [id, tab] : tabs_) tab.fit(overview_of(world));
  request_frames();
}

}  // namespace lifelab::interactive
