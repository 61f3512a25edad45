#include "interactive/web/host.hpp"

#include <deque>

#include <nlohmann/json.hpp>

#include "interactive/web/task_order.hpp"
#include "testing/dice.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {
namespace {

using namespace interactive;
using Json = nlohmann::json;

/// The page's end of the protocol.
class Page {
 public:
  explicit Page(const World& world) : host(world, {}) {
    send("hello", {{"width", 400}, {"height", 300}, {"ratio", 1}});
  }

  int send(const std::string& command, Json fields = Json::object(),
           const std::string& bytes = "") {
    fields.update({{"command", command}, {"id", ++last_request_}});
    host.receive(1, fields.dump() + '\n' + bytes);
    return last_request_;
  }

  Json reply_to(int request) {
    for (;;) {
      if (Json message = next(); message.value("request", 0) == request) return message;
    }
  }

  Json ask(const std::string& command, Json fields = Json::object(),
           const std::string& bytes = "") {
    fields["reply"] = true;
    return reply_to(send(command, fields, bytes));
  }

  /// The first that reflects all that was sent.
  Json frame() {
    for (send("follow", {{"on", false}});;) {
      if (Json message = next(); message.value("lastRequest", 0) == last_request_) return message;
    }
  }

  void wait_for_generation(const BigInt& generation) {
    while (frame()["world"]["generation"] != generation.to_string()) continue;
  }

  Host host;
  std::vector<Ink> inks;
  std::string payload;  ///< of the last reply

 private:
  Json next() {
    if (unread_.empty()) std::ranges::move(host.next_messages(), std::back_inserter(unread_));
    const std::string bytes = std::move(unread_.front().message);
    unread_.pop_front();
    const std::size_t end = bytes.find('\n');
    Json message = Json::parse(bytes.substr(0, end));
    if (message["type"] == "reply") payload = bytes.substr(end + 1);
    if (message["type"] != "frame") return message;
    if (end + 1 < bytes.size()) unpack({bytes.begin() + static_cast<int>(end) + 1, bytes.end()});
    host.receive(1, R"({"command": "drawn"})");
    return message;
  }

  void unpack(const std::vector<Ink>& bytes) {
    inks.clear();
    for (auto at = bytes.begin(); at != bytes.end();) {
      const int count = at[0] | (at[1] & 0x7f) << 8;
      const bool is_run = at[1] >= 0x80;
      at += 2;
      is_run ? inks.insert(inks.end(), count, *at) : inks.insert(inks.end(), at, at + count);
      at += is_run ? 1 : count;
    }
  }

  int last_request_ = 0;
  std::deque<Outgoing> unread_;
};

std::vector<Ink> inks_for(const World& world, const Json& viewport, View view) {
  const int zoom = viewport["zoom"];
  const Window window{
      BigInt{viewport["x"].get<std::string>()}, BigInt{viewport["y"].get<std::string>()},
      BigInt{viewport["columns"].get<int>()} << zoom, BigInt{viewport["rows"].get<int>()} << zoom};
  return screen_raster(world, window, zoom, view, viewport["size"].get<int>() >= 4).pixels;
}

TEST(Host, ShowsTheWorldAfterAnyEditsAndUndoesThemAll) {
  for_all(10, [](Dice& dice) {
    const World start = dice.world();
    const View view = dice.pick({View::cells, View::neighbors, View::diff});
    Page page{start};
    page.send("view", {{"name", to_string(view)}});
    for (int i = 0; i < 40; ++i) {
      page.send(dice.pick({"press", "press", "drag", "drag", "release", "stamp", "rotate", "flip-x",
                           "clear", "paste", "zoom", "undo", "redo", "select-all"}),
                {{"x", dice.between(0, 400)},
                 {"y", dice.between(0, 300)},
                 {"tool", dice.pick({"draw", "erase", "select"})},
                 {"name", "lwss"},
                 {"turns", 1},
                 {"steps", dice.between(-2, 2)}},
                dice.pick({"3o!", "?"}));
      const Json frame = page.frame();
      ASSERT_EQ(page.inks, inks_for(page.host.world(), frame["viewport"], view));
    }
    while (page.frame()["canUndo"]) page.send("undo");
    ASSERT_EQ(page.host.world(), start);
  });
}

TEST(Host, PacksANoisyScreen) {
  const World soup = random_world(900, 700, 0.5, 1);
  Page page{soup};
  page.send("zoom", {{"steps", 2}, {"x", 200}, {"y", 150}});
  const Json frame = page.frame();
  EXPECT_EQ(page.inks, inks_for(soup, frame["viewport"], View::cells));
}

TEST(Host, KeepsTheGridOfAnEmptyWorldUnderAPaste) {
  Page page{World{}.on(Grid::torus(20, 20))};
  page.ask("paste", Json::object(), "x = 3, y = 1, rule = B36/S23\n3o!");
  EXPECT_EQ(page.host.world().rule(), Rule{"HighLife"});
  EXPECT_EQ(page.host.world().grid(), Grid::torus(20, 20));
}

TEST(Host, GivesAPasteItsOwnRuleOnlyInAnEmptyWorld) {
  Page page{World{}};
  page.ask("paste", Json::object(), "x = 3, y = 1, rule = B36/S23\n3o!");
  EXPECT_EQ(page.host.world().rule(), Rule{"HighLife"});
  EXPECT_THAT(page.ask("paste", Json::object(), "o$o$o!")["notes"].dump(),
              HasSubstr("stays B36/S23"));
  EXPECT_EQ(page.host.world().population(), 5);
  page.ask("new");
  page.ask("paste", Json::object(), "o!");
  EXPECT_EQ(page.host.world().rule(), Rule{"HighLife"});
}

TEST(Host, APasteThatNamesLifeOpensAsLife) {
  Page page{builtin("wireworld")};
  page.send("new");
  page.ask("paste", Json::object(), "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!");
  EXPECT_EQ(page.host.world(), builtin("glider"));
}

TEST(Host, PastesWhatWasCutBackIntoTheSameWorld) {
  const World glider = builtin("glider").with_generation(8);
  for (const World& start : {glider, glider.with_rule(Rule{"HighLife"}).on(Grid::torus(20, 20))}) {
    Page page{start};
    page.send("select-all");
    EXPECT_EQ(page.ask("download", {{"format", "rle"}, {"selection", true}})["generation"], "8");
    const std::string copied = page.payload;
    EXPECT_THAT(page.ask("clear-copied", {{"generation", "7"}})["error"].dump(),
                HasSubstr("not cut"));
    page.send("clear-copied", {{"generation", "8"}});
    ASSERT_TRUE(page.host.world().empty());
    page.send("deselect");
    EXPECT_EQ(page.ask("paste", Json::object(), copied)["hasSelection"], true);
    EXPECT_EQ(page.host.world().info(), start.info());
    EXPECT_EQ(page.host.world().generation(), 8);
    EXPECT_EQ(page.host.world().population(), 5);
  }
}

TEST(Host, OpensAPasteInABlankWorld) {
  Page page{builtin("glider")};
  for (const std::string command : {"new", "undo"}) {
    page.send(command);
    page.send("paste", Json::object(), "#N row\nx = 3, y = 1\n3o!");
    EXPECT_EQ(page.host.world().info().name, "row");
  }
}

TEST(Host, NamesTheGenerationThatItIdentified) {
  Page page{builtin("r-pentomino")};
  page.send("play");
  while (page.frame()["world"]["generation"] == "0") continue;
  const Json reply = page.ask("identify");
  const BigInt left = 1103 - BigInt{reply["generation"].get<std::string>()};
  EXPECT_THAT(reply["identity"]["facts"],
              testing::Contains(Json::array({"Lifespan", left.to_string()})));
}

TEST(Host, WithoutThreadsOrdersTasksThatGiveTheSameReplies) {
  const World world = builtin("gosper-gun").with_rule(Rule{"B3/S23-a"}).on(Grid::torus(90, 70));
  Page page{world};
  std::string answer;
  const auto start = [&](TabId /*tab*/, int request, const std::string& order) {
    answer = answer_order(request, order, {});
  };
  Host host{world, {}, TaskWorkers{start, {}}};
  const auto send = [&](const std::string& command, Json fields, const std::string& bytes = "") {
    Json reply = page.ask(command, fields, bytes);
    fields.update({{"command", command}, {"id", reply["request"]}});
    host.receive(1, fields.dump() + '\n' + bytes);
    while (host.tick()) continue;
    return reply;
  };
  const auto expect_same = [&](const std::string& command, const Json& fields) {
    const Json reply = send(command, fields);
    const std::size_t end = answer.find('\n');
    EXPECT_EQ(reply["error"], "");
    EXPECT_EQ(Json::parse(answer.substr(0, end)), reply);
    EXPECT_EQ(answer.substr(end + 1), page.payload) << fields;
  };
  send("hello", {{"width", 300}, {"height", 200}, {"panelHeight", 90}, {"ratio", 2}});
  send("go", {{"generation", "7"}});
  page.wait_for_generation(7);
  send("pan", {{"x", 31}, {"y", -17}});
  send("view", {{"name", "diff"}});
  expect_same("download", {{"format", "png"}, {"theme", "dark"}, {"screen", true}});
  for (const char* view : {"age", "trail"}) {
    send("view", {{"name", view}});
    while (page.frame()["legend"].dump().find("generation") == std::string::npos) continue;
    expect_same("download", {{"format", "png"}, {"theme", "dark"}});
    expect_same("download",
                {{"format", "gif"}, {"theme", "light"}, {"generations", "3"}, {"step", "1"}});
  }
  send("view", {{"name", "diff"}});
  expect_same("download", {{"format", "rle"}});
  send("paste", Json::object(), "9o$9o$9o$9o!");  // it floats over some of the gun
  expect_same("download", {{"format", "rle"}, {"selection", true}});
  expect_same("identify", Json::object());
}

TEST(Host, JoinsOnlyConsecutiveGenerationsInTheGraph) {
  Page page{builtin("acorn")};
  page.send("step");
  page.wait_for_generation(1);
  page.send("speed", {{"level", 12}});
  page.send("step");
  page.wait_for_generation(4097);
  const Json lines = page.frame()["graph"]["lines"];
  EXPECT_EQ(lines.front().size(), 2 * 2);
  EXPECT_EQ(lines.back(), Json::array({1000, lines.back()[1]}));
}

TEST(Host, FindsThePatternAgainAfterGoingBack) {
  for (const std::string name : {"gosper-gun", "glider"}) {
    for (const std::string command : {"reset", "undo"}) {
      Page page{builtin(name)};
      const Json first_viewport = page.frame()["viewport"];
      page.send("go", {{"generation", "2^64"}});
      page.wait_for_generation(BigInt{1} << 64);
      page.send("fit");
      page.send(command);
      EXPECT_EQ(page.frame()["viewport"], first_viewport) << name << ' ' << command;
    }
  }
}

TEST(Host, DrawsScatteredCellsBoldlyAndCrowdsInShades) {
  const World gliders = builtin("glider").moved(3000, 3000) | builtin("glider");
  const Window window{0, 0, 6400, 6400};
  const auto solid_pixels = [&](int zoom) {
    return std::ranges::count(screen_raster(gliders, window, zoom, View::cells).pixels, ink::live);
  };
  EXPECT_EQ(solid_pixels(2), 2);
  EXPECT_EQ(solid_pixels(6), 9 + 4);  // one is in the corner
  const World soup = random_world(2048, 2048, 0.1, 1);
  EXPECT_EQ(screen_raster(soup, window, 6, View::cells), rasterize(soup, window, 6, View::cells));
}

TEST(Host, AnswersWhileItPlaysAndIdentifies) {
  Page page{random_world(512, 512, 0.4, 1).with_rule(Rule{"B34/S34"})};
  page.send("speed", {{"level", 90}});
  page.send("play");
  const int identify = page.send("identify");
  EXPECT_EQ(page.frame()["playback"]["isRunning"], true);
  page.send("pause");
  page.send("pause");
  EXPECT_EQ(page.frame()["playback"]["isRunning"], false);
  page.send("stop", {{"request", identify}});
  EXPECT_EQ(page.reply_to(identify)["identity"]["kind"], "unknown");
}

TEST(Host, RefusesADownloadThatNoBrowserCouldHold) {
  Page page{run(builtin("gosper-gun"), BigInt{1} << 50)};
  EXPECT_THAT(page.ask("download", {{"format", "rle"}})["error"].dump(), HasSubstr("macrocell"));
  EXPECT_EQ(page.ask("download", {{"format", "mc"}})["error"], "");
}

TEST(Host, OpensALinkWithItsRuleGenerationViewAndCamera) {
  Page page{World{}};
  const Json fields{{"rule", "HighLife:T20,20"},
                    {"g", "1e2"},
                    {"view", "diff"},
                    {"x", "-2.5"},
                    {"zoom", "1:16"},
                    {"speed", "500"},
                    {"isFirst", true}};
  EXPECT_EQ(page.ask("link", fields, "xq4_153")["error"], "");
  page.wait_for_generation(100);
  const Json frame = page.frame();
  EXPECT_EQ(frame["world"]["rule"], "B36/S23");
  EXPECT_EQ(frame["world"]["grid"], "torus:20x20");
  EXPECT_EQ(frame["playback"]["speed"], "8 gen/step");
  EXPECT_EQ(frame["look"]["view"], "diff");
  EXPECT_EQ(frame["look"]["centreX"], "-960");
  EXPECT_EQ(frame["look"]["level"], -4);
}

TEST(Host, ABadLinkNamesItsFieldAndChangesNothing) {
  Page page{builtin("acorn")};
  for (const std::string name :
       {"rule", "grid", "g", "view", "speed", "x", "y", "zoom", "window"}) {
    for (const char* value : {"?", "1.2.3"}) {
      EXPECT_THAT(page.ask("link", {{name, value}}, "glider")["error"].dump(),
                  HasSubstr(name + "=: "));
    }
  }
  EXPECT_THAT(page.ask("link", Json::object(), __FILE__)["error"].dump(),
              HasSubstr("is not a built-in pattern"));
  EXPECT_EQ(page.host.world(), builtin("acorn"));
}

TEST(Host, SnapshotsBringARunBackAndSayWhereItCameFrom) {
  Page page{World{}};
  page.send("builtin", {{"name", "acorn"}});
  EXPECT_EQ(page.ask("keep")["origin"]["isEdited"], false);
  page.send("rule", {{"rule", "B03/S23:T40,30"}});
  page.send("go", {{"generation", "7"}});
  page.wait_for_generation(7);
  const World world = page.host.world();
  page.send("new");
  EXPECT_EQ(page.ask("keep")["origin"]["opening"], 2);
  page.send("undo");
  EXPECT_EQ(page.ask("keep")["origin"]["opening"], 1);
  EXPECT_EQ(page.ask("keep")["origin"]["isEdited"], true);
  const std::string start = page.payload;
  page.ask("snapshot", {{"format", "mc"}, {"mostBytes", 9999}});

  Page later{World{}};
  later.ask("link", {{"isFile", true}, {"checkpointAt", start.size()}, {"isFirst", true}},
            start + page.payload);
  EXPECT_EQ(later.host.world(), world);
  EXPECT_EQ(later.frame()["playback"]["start"], "0");
  EXPECT_EQ(later.frame()["canUndo"], false);
}

TEST(Host, APastedRuleFileKeepsItsPatternAndOutranksANotation) {
  Page page{World{}};
  page.ask("paste", Json::object(),
           "@RULE Maze\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n@COLORS\n"
           "1 1 2 3\nx = 2, y = 1, rule = Maze\nAB!");
  page.ask("rule", {{"rule", "Maze:T9,9"}});
  EXPECT_EQ(page.host.world().rule().states(), 3);
  EXPECT_EQ(page.host.world().populations().size(), 2);
}

TEST(Host, SendsPalettesOnlyWithANewRule) {
  Page page{World{}};
  EXPECT_FALSE(page.frame()["palettes"].is_null());
  page.send("step");
  page.wait_for_generation(1);
  EXPECT_TRUE(page.frame()["palettes"].is_null());
  page.send("rule", {{"rule", "WireWorld"}, {"grid", "plane"}});
  EXPECT_EQ(page.frame()["palettes"]["light"][ink::live], "#0080ff");
}

}  // namespace
}  // namespace lifelab::test
