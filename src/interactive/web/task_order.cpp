#include "interactive/web/task_order.hpp"

#include <nlohmann/json.hpp>

#include <lifelab/serialize.hpp>

#include "interactive/failure.hpp"
#include "interactive/web/commands.hpp"

namespace lifelab::interactive {
namespace {

using OrderJson = nlohmann::json;

std::string text_in(const OrderJson& field) { return field.get<std::string>(); }
BigInt number_in(const OrderJson& field) { return BigInt{text_in(field)}; }

OrderJson write_world(const World& world) {
  const SerializedCells cells = serialize(world);
  const Info& info = world.info();
  return {{"rule", world.rule().to_text()},
          {"grid", world.grid().to_string()},
          {"generation", world.generation().to_string()},
          {"name", info.name},
          {"author", info.author},
          {"comments", info.comments},
          {"x", cells.corner.dx.to_string()},
          {"y", cells.corner.dy.to_string()},
          {"level", cells.level},
          {"nodes", cells.nodes}};
}

World world_in(const OrderJson& json) {
  const World cells = deserialize({json["level"].get<int>(),
                                   {number_in(json["x"]), number_in(json["y"])},
                                   text_in(json["nodes"])});
  const Info info{text_in(json["name"]), text_in(json["author"]),
                  json["comments"].get<std::vector<std::string>>()};
  const World empty =
      World{}.with_rule(Rule{text_in(json["rule"])}).on(Grid{text_in(json["grid"])});
  return empty.with_info(info).with_generation(number_in(json["generation"])).with_cells_of(cells);
}

/// A history does not store the generations that it was made from. These are substitutes: replayed
/// just before its world, they produce the same ages or trail.
OrderJson write_past(const History& history) {
  const BigInt& now = history.world().generation();
  OrderJson past = OrderJson::array();
  for (int back = History::greatest_age - 1; back > 0; --back) {
    if (now - back < history.since()) continue;
    if (history.view() == View::age)
      past.push_back(write_world(history.aged(back + 1).with_generation(now - back)));
    if (history.view() == View::trail && back == 1)
      past.push_back(write_world(history.trail().with_generation(now - 1)));
  }
  return past;
}

void run_order(const OrderJson& order, Reply& reply) {
  std::map<TabId, Tab> tabs;
  Tab& tab = tabs[0];
  tab.view = order["view"].get<View>();
  tab.camera.resize({order["width"].get<int>(), order["height"].get<int>()});
  tab.camera.set_pose({number_in(order["x"]), number_in(order["y"]), order["level"].get<int>()});

  const World world = world_in(order["world"]);
  Revision revision{order.contains("start") ? world_in(order["start"]) : world, world};
  if (const OrderJson box = order.value("selection", OrderJson{}); !box.is_null())
    revision.selection = {number_in(box[0]), number_in(box[1]), number_in(box[2]),
                          number_in(box[3])};
  // What lies under floating cells matters only to an edit.
  if (order.contains("floating")) revision.floating = {world_in(order["floating"]), world};
  Editor editor{{}, {}, [] {}, Ticking::by_caller};
  editor.adopt(revision);

  const OrderJson& past = order["past"];
  History history{past.empty() ? world : world_in(past[0]), order["pastView"].get<View>()};
  for (std::size_t i = 1; i <= past.size(); ++i)
    history.add(i < past.size() ? world_in(past[i]) : world);
  editor.player().adopt(history);

  const std::string message = text_in(order["request"]);
  const Request request{message};
  Context context{request, editor, tab, tabs, reply};
  execute(context);
  reply.has_selection = editor.selection().has_value();
  context.task(reply, {});
}

}  // namespace

std::string task_order(std::string_view request, const Editor& editor, const Tab& tab) {
  const Camera camera = tab.whole_camera();
  const Revision now = editor.snapshot();
  const bool is_download = Request{request}.text("command") == "download";
  const History history = editor.player().playback().history(is_download ? tab.view : View::cells);
  OrderJson order{{"request", request},
                  {"view", tab.view},
                  {"width", camera.screen().x},
                  {"height", camera.screen().y},
                  {"x", camera.pose().x.to_string()},
                  {"y", camera.pose().y.to_string()},
                  {"level", camera.pose().level},
                  {"world", write_world(now.world)},
                  {"past", write_past(history)},
                  {"pastView", history.view()}};
  if (now.start.generation() != now.world.generation()) order["start"] = write_world(now.start);
  if (const auto& box = now.selection) {
    for (const BigInt& number : {box->x, box->y, box->width, box->height})
      order["selection"].push_back(number.to_string());
  }
  if (now.floating) order["floating"] = write_world(now.floating->piece);
  std::string bytes;
  OrderJson::to_cbor(order, bytes);
  return bytes;
}

std::string answer_order(int request, std::string_view order,
                         const std::function<void(const std::string&)>& send) {
  Reply reply{.request = request};
  reply.report = [&](const std::string& json) { send(progress_message(request, json)); };
  reply.error = failure_of([&] { run_order(OrderJson::from_cbor(order), reply); });
  return reply_message(reply);
}

}  // namespace lifelab::interactive
