#include "interactive/web/task_order.hpp"

#include <utility>

#include <lifelab/serialize.hpp>

#include "interactive/failure.hpp"
#include "interactive/web/commands.hpp"
#include "support/big_math.hpp"

namespace lifelab::interactive {
namespace {

/// An order is length-prefixed fields, such as `3:abc`. Only the program that wrote it reads it.
class OrderWriter {
 public:
  void text(std::string_view field) {
    bytes.append(std::to_string(field.size())).append(":").append(field);
  }
  void numbers(std::initializer_list<BigInt> values) {
    for (const BigInt& value : values) text(value.to_string());
  }
  void cells(const World& world) {
    const SerializedCells packed = serialize(world);
    numbers({packed.level, packed.corner.dx, packed.corner.dy});
    text(packed.nodes);
  }
  void world(const World& world) {
    const Info& info = world.info();
    text(world.rule().to_text());
    text(world.grid().to_string());
    text(info.name);
    text(info.author);
    numbers({std::ssize(info.comments)});
    for (const std::string& comment : info.comments) text(comment);
    numbers({world.generation()});
    cells(world);
  }

  std::string bytes;
};

class OrderReader {
 public:
  explicit OrderReader(std::string_view order) : rest_(order) {}

  std::string text() {
    const std::size_t colon = rest_.find(':');
    const std::size_t size = std::stoul(std::string{rest_.substr(0, colon)});
    std::string field{rest_.substr(colon + 1, size)};
    rest_.remove_prefix(colon + 1 + size);
    return field;
  }
  BigInt big() { return BigInt{text()}; }
  int integer() { return std::stoi(text()); }
  World cells() { return deserialize({integer(), {big(), big()}, text()}); }
  World world() {
    World empty = World{}.with_rule(Rule{text()});
    empty = empty.on(Grid{text()});
    Info info{text(), text()};
    info.comments.resize(integer());
    for (std::string& comment : info.comments) comment = text();
    empty = empty.with_info(std::move(info)).with_generation(big());
    return empty.with_cells_of(cells());
  }

 private:
  std::string_view rest_;
};

void write_revision(OrderWriter& order, const Revision& revision) {
  const bool has_run = revision.world.generation() != revision.start.generation();
  order.world(revision.world);
  order.numbers({has_run ? 1 : 0, revision.selection ? 1 : 0, revision.floating ? 1 : 0});
  if (has_run) order.world(revision.start);
  if (const auto& window = revision.selection)
    order.numbers({window->x, window->y, window->width, window->height});
  if (revision.floating) order.cells(revision.floating->piece);
}

Revision read_revision(OrderReader& order) {
  Revision revision{.world = order.world()};
  const bool has_run = order.integer() != 0;
  const bool has_selection = order.integer() != 0;
  const bool floats = order.integer() != 0;
  revision.start = has_run ? order.world() : revision.world;
  if (has_selection) revision.selection = {order.big(), order.big(), order.big(), order.big()};
  // What lies under floating cells matters only to an edit.
  if (floats) revision.floating = {order.cells(), revision.world};
  return revision;
}

/// A history does not store the generations that it was made from. These are substitutes: replayed
/// just before its world, they produce the same ages or trail.
std::vector<World> stand_ins_for_past(const History& history) {
  const BigInt known = history.world().generation() - history.since() + 1;
  if (history.view() == View::trail && known > 1) return {history.trail()};
  std::vector<World> past;
  for (int age = History::greatest_age; age > 1 && history.view() == View::age; --age) {
    if (age <= known) past.push_back(history.aged(age));
  }
  return past;
}

void write_history(OrderWriter& order, const History& history) {
  const std::vector<World> past = stand_ins_for_past(history);
  order.numbers({static_cast<int>(history.view()), std::ssize(past)});
  for (const World& cells : past) order.cells(cells);
}

History read_history(OrderReader& order, const World& world) {
  const auto view = static_cast<View>(order.integer());
  int back = order.integer();
  const auto next = [&] {
    return back == 0 ? world : order.cells().with_generation(world.generation() - back);
  };
  History history{next(), view};
  while (back-- > 0) history.add(next());
  return history;
}

void follow(OrderReader order, Reply& reply) {
  const std::string message = order.text();
  const Request request{message};
  std::map<TabId, Tab> tabs;
  Tab& tab = tabs[0];
  tab.view = static_cast<View>(order.integer());
  tab.camera.resize({order.integer(), order.integer()});
  tab.camera.set_pose({order.big(), order.big(), order.integer()});
  Editor editor{{}, {}, [] {}, Ticking::by_caller};
  editor.adopt(read_revision(order));
  editor.player().adopt(read_history(order, editor.world()));

  Context context{request, editor, tab, tabs, reply};
  execute(context);
  reply.has_selection = editor.selection().has_value();
  context.task(reply, {});
}

}  // namespace

std::string task_order(std::string_view request, const Editor& editor, const Tab& tab) {
  OrderWriter order;
  order.text(request);
  const Camera camera = tab.whole_camera();
  const auto [width, height] = camera.screen();
  const auto& [x, y, level] = camera.pose();
  order.numbers({static_cast<int>(tab.view), width, height, x, y, level});
  write_revision(order, editor.snapshot());
  const bool is_download = Request{request}.text("command") == "download";
  write_history(order, editor.player().playback().history(is_download ? tab.view : View::cells));
  return std::move(order.bytes);
}

std::string answer_order(int request, std::string_view order) {
  Reply reply{.request = request};
  reply.error = failure_of([&] { follow(OrderReader{order}, reply); });
  return reply_message(reply);
}

}  // namespace lifelab::interactive
