// A program written against lifelab 0.2, which uses every name that this release added and opens
// its files. It is never edited. Its arguments are the folder `files` and a folder to write into.
// WITHOUT_SOLVER is defined for a build that cannot find predecessors.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <unordered_set>
#include <utility>

#include <lifelab/lifelab.hpp>

namespace {

using namespace lifelab;
namespace fs = std::filesystem;
using Bytes = std::vector<std::uint8_t>;
using Populations = std::map<int, BigInt>;
using Soups = std::vector<std::uint64_t>;

int failures = 0;

void check(bool holds, int line, std::string_view text) {
  if (holds) return;
  std::cerr << "line " << line << ": " << text << '\n';
  ++failures;
}

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), __LINE__, #__VA_ARGS__)

template <typename Thrown = Error>
bool throws(const auto& work) {
  try {
    (void)work();
  } catch (const Thrown&) {
    return true;
  }
  return false;
}

template <typename Value>
bool hashes_alike(const Value& a, const Value& b) {
  return std::unordered_set<Value>{a, b}.size() == 1;
}

std::string bytes_of(const fs::path& path) {
  std::ifstream file{path, std::ios::binary};
  return {std::istreambuf_iterator<char>{file}, {}};
}

fs::path copy_of(const fs::path& from, const fs::path& to) {
  fs::copy_file(from, to, fs::copy_options::overwrite_existing);
  return to;
}

std::stop_token stopped() {
  std::stop_source source;
  source.request_stop();
  return source.get_token();
}

/// How often these are called is not promised. A total of 0 is an unknown one.
void watch(const Progress& progress) {
  CHECK(0 <= progress.done && (progress.done <= progress.total || progress.total == 0));
}
void hear(const std::string& warning) { CHECK(!warning.empty()); }

World glider() { return {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}; }
World blinker() { return {{0, 0}, {1, 0}, {2, 0}}; }
World under(std::string_view rule, std::string_view runs) {
  return from_text(runs, {.rule = Rule{rule}});
}

void rules() {
  CHECK(Rule::from_counts({3, 6}, {2, 3}) == Rule{"HighLife"});
  std::bitset<512> table;
  for (unsigned block = 0; block < 512; ++block) table[block] = Rule{}.next_state(block);
  CHECK(Rule::from_table(table) == Rule{} && Rule{}.to_text() == "B3/S23");
  CHECK(Rule{}.states() == 2 && Rule{}.range() == 1 && Rule{"Bosco"}.range() == 5);
  for (const char* text : {"B2/S/C3", "g3b2s", "Brian's Brain"}) CHECK(Rule{text} == Rule{"/2/3"});
  for (const char* text : {"5,34,45,34,58", "r5b34t45s34t58", "R5,C2,S33-57,B34-45", "Bosco"})
    CHECK(Rule{text} == Rule{"R5,C0,M1,S34..58,B34..45,NM"});
  CHECK(Rule{"Star Wars"}.to_string() == "345/2/4" && Rule{"WireWorld"}.states() == 4);
  CHECK(Rule{"LifeHistory"}.states() == 7 && Rule{"LifeSuper"}.states() == 26);
  CHECK(run(under("W30", "o!"), 2) == under("W30", "2bo$b3o$2o2bo!").moved(-2, 0));

  const RuleAndGrid both = parse_rule_and_grid("HighLife:T30,20");
  CHECK(both.rule == Rule{"B36/S23"} && both.grid == Grid::torus(30, 20));
  CHECK(!parse_rule_and_grid("Life").grid);
  CHECK(rule_with_suffix(glider().on(*both.grid)) == "B3/S23:T30,20");

  CHECK(hashes_alike(Rule{"23/3"}, Rule{}) && hashes_alike(Grid{"P3,4"}, Grid::box(3, 4)));
  CHECK(hashes_alike(BigInt{"1024"}, BigInt{1} << 10) && hashes_alike(Info{}, Info{}));
  CHECK(hashes_alike(Offset{1, 2}, Offset{1, 2}));
  CHECK(hashes_alike(Window{0, 0, 3, 3}, glider().bounds().value()));
  CHECK(axis_named("Y") == Axis::y && format_named("mc") == Format::macrocell);
  CHECK(engine_named("streamlife") == Engine::streamlife && theme_named("dark") == Theme::dark);
  CHECK(view_named("age") == View::age && throws([] { return view_named("sideways"); }));
  CHECK(to_string(Engine::streamlife) == "streamlife" && to_string(View::trail) == "trail");
}

void states() {
  const World world = blinker().with_rule(Rule{"/2/3"}).with_state({0, 0}, 2);
  CHECK(world.state_at({0, 0}) == 2 && world.state_at({1, 0}) == 1 && world.state_at({5, 5}) == 0);
  CHECK(world.populations() == Populations{{1, 2}, {2, 1}} && world.places() == blinker());
  CHECK(world.in_state(2) == under("/2/3", "B!") && picture(world) == "B A A");
  CHECK(throws([&] { return world.with_state({0, 0}, 3); }));
  CHECK(world.with_cells_of(glider()) == glider().with_rule(world.rule()));
  const SerializedCells sent = serialize(world);
  const SerializedCells received{.level = sent.level, .corner = sent.corner, .nodes = sent.nodes};
  CHECK(World{}.with_rule(world.rule()).with_cells_of(deserialize(received)) == world);

  CHECK(builtin("brians-brain") == under("/2/3", "2A!"));
  CHECK(builtin("star-wars") == under("345/2/4", "2A$A.A$.2A!"));
  CHECK(builtin("wireworld") == under("WireWorld", ".BAC5.2C$C3.6C.5C$.3C5.2C!"));
  CHECK(builtin("langtons-ant") == under("Langtons-Ant", "E!"));
  CHECK(builtin("boscos-bug") ==
        under("Bosco", "4b2o$2b6o$2b6o$b8o$b8o$4o2b4o$3o4b3o$3o4b3o$b2o4b2o$2b2o2b2o$3b4o!"));

  const Grid torus = Grid::torus(8, 4);
  CHECK(random_world(8, 4, 0.5, 1, {Rule{"Seeds"}, torus}) ==
        random_world(8, 4, 0.5, 1).moved(-4, -2).with_rule(Rule{"Seeds"}).on(torus));
}

void boards() {
  Board board{3, 4};
  CHECK(board.rows() == 3 && board.columns() == 4 && board.grid() == Grid::box(4, 3));
  CHECK(board.rule() == Rule{} && board.generation() == 0);
  board[{1, 0}] = 1;
  board[{.row = 1, .column = 1}] = board[{1, 0}];
  Board::Reference last = board[Board::Index{1, 2}];
  last = 1;
  CHECK(last == 1 && std::as_const(board)[{1, 3}] == 0 && board.population() == 3);
  CHECK(throws<IndexError>([&] { return board[{3, 0}]; }));
  CHECK(board.live_neighbors({0, 1}) == 3);
  CHECK(board.neighbors({0, 0}) == std::vector<BoardCell>{{0, 1, 0}, {1, 0, 1}, {1, 1, 1}});
  const Board::Iterator live = std::ranges::find(board, 1, &BoardCell::state);
  const auto [row, column, state] = *live;
  CHECK(row == 1 && column == 0 && state == 1 && std::distance(board.begin(), board.end()) == 12);
  CHECK(board.world() == blinker().moved(-2, 0).on(board.grid()) && Board{board.world()} == board);
  CHECK(Board{next_generation(board)}.generation() == 1);

  Board part = board.slice({1, 2}, 1, 2);
  CHECK(std::ranges::equal(part.states(), Bytes{1, 0}));
  part.assign(Bytes{0, 1});
  board.fill(1);
  board.paste({2, 1}, part);
  std::ostringstream out;
  out << board;
  CHECK(out.str() == "@ @ @ @\n@ @ @ @\n@ . @ @");
  board.randomize(0.3, 1);
  CHECK(board.world().places() == random_world(4, 3, 0.3, 1).moved(-2, -1));
  CHECK(Board{3, 4, Rule{"Seeds"}, Grid::Kind::torus} == Board{Grid::torus(4, 3), Rule{"Seeds"}});
}

void buffers() {
  const Window window{0, 0, 3, 3};
  CHECK(buffer_size(window) == 9 && buffer_size(window, Packing::bits) == 3);
  CHECK(from_buffer(Bytes{2, 4, 7}, window, {}, {}, {.packing = Packing::bits}) == glider());
  Bytes bytes(9);
  to_buffer(glider(), window, bytes);
  CHECK(bytes == Bytes{0, 1, 0, 0, 0, 1, 1, 1, 1} && from_buffer(bytes, window) == glider());
  to_buffer(glider().with_rule(Rule{"AntiLife"}), window, bytes, {.packing = Packing::bytes});
  CHECK(bytes == Bytes{1, 0, 1, 1, 1, 0, 0, 0, 0});
  CHECK(neighbor_counts_buffer(blinker(), {0, 0, 3, 2}) == Bytes{1, 2, 1, 2, 3, 2});

  const Bytes row{0, 0, 0, 1, 1, 1, 0, 0, 0};
  run_batch(row, bytes, Grid::torus(3, 3), 1);
  CHECK(bytes == Bytes(9, 1));
  Bytes past(18);
  const BatchOptions options{.rule = Rule{"Seeds"}, .history = true, .simulation = {.threads = 1}};
  run_batch(row, past, Grid::box(3, 3), 1, options, {.on_progress = watch});
  CHECK(past == Bytes{0, 0, 0, 1, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1});
}

void histories() {
  History ages{blinker(), View::age};
  ages.add(next_generation(blinker()));
  CHECK(ages.view() == View::age && ages.since() == 0 && ages.world().generation() == 1);
  CHECK(ages.aged(2) == World{{1, 0}} && History::greatest_age >= 64);
  CHECK(picture(run_with_history(ages, 3)) == "1 5 1");
  const History trail =
      run_with_history({blinker(), View::trail}, 2, {.threads = 1}, {.on_progress = watch});
  CHECK(trail.trail().population() == 5 && picture(trail.cropped({1, 0, 1, 2})) == "@\n-");

  CHECK(default_window(glider()) == Window{0, 0, 3, 3});
  CHECK(default_window(glider(), View::neighbors) == Window{-1, -1, 5, 5});
  const PictureOptions marks{.window = Window{0, 0, 4, 1}, .live = "#", .empty = "_", .pad = "|"};
  CHECK(picture(blinker(), marks) == "#|#|#|_" && overview(blinker(), marks, 8).ends_with("#|_"));
  CHECK(picture(blinker(),
                {.window = Window{0, 0, 2, 1}, .view = View::neighbors, .mark_live = true}) ==
        "@1 @2");
  const Drawable change = diff(blinker(), blinker().moved(1, 0).with_rule(Rule{"Seeds"}));
  CHECK(picture(change) == ", @ @ +");

  CHECK(!first_difference(std::vector{glider(), next_generation(glider())}));
  const Difference wrong = first_difference(std::vector{blinker(), blinker()}).value();
  CHECK(wrong.generation == 1 && wrong.expected == next_generation(blinker()));
  CHECK(wrong.found == blinker() && wrong.diff.births == World{{0, 0}, {2, 0}});
}

void images(const fs::path& folder) {
  const Color navy{.red = 0, .green = 0, .blue = 128};
  CHECK(color_named("navy") == navy && color_named("#fc8") == Color{0xff, 0xcc, 0x88});
  Colors colors{.dead = navy, .birth = navy, .death = navy, .trail = navy, .lines = navy};
  colors.outside = navy;
  colors.neighbors = colors.age = colors.states = {navy, Color{}};
  set_colors(colors, "live", std::vector{Color{1, 2, 3}});
  CHECK(colors.live == Color{1, 2, 3});
  const ImageOptions look{.cell_size = 10, .colors = colors, .mark_live = true};
  CHECK(image(diff(blinker(), blinker()), ImageFormat::svg, look).width == 30);
  CHECK(save_image(History{glider(), View::age}, folder / "a.png", look).height == 30);
  CHECK(bytes_of(folder / "a.png").starts_with("\x89PNG"));

  const std::vector worlds{glider(), blinker()};
  CHECK(animate(worlds, AnimationFormat::html, {}, {.on_progress = watch}).frames == 2);
  CHECK(save_animation(worlds, folder / "a.gif", {}, {.on_progress = watch}).last == blinker());
  CHECK(bytes_of(folder / "a.gif").starts_with("GIF89a"));
  const History past = run_with_history({blinker(), View::age}, 2);
  const Animation aging =
      animate(past.world(), 2, AnimationFormat::gif, {.image = {.view = View::age}, .past = past});
  CHECK(picture(aging.last_drawn) == "1 5 1");

  const World brain = builtin("brians-brain");
  PlotOptions curves{.rule = brain.rule()};
  const auto keep = [&](const Populations& each) { curves.populations.push_back(each); };
  const auto series = population_series(brain, 1, {.on_populations = keep});
  CHECK(curves.populations == std::vector<Populations>{{{1, 2}}, {{1, 4}, {2, 2}}});
  CHECK(plot(series, curves).starts_with("<svg") &&
        plot_png(series, curves).starts_with("\x89PNG"));
}

void files(const fs::path& stored, const fs::path& folder) {
  const fs::path rules = folder / "rules";
  fs::create_directories(rules);
  const Rule tide = Rule::from_file(copy_of(stored / "tide.table", rules / "Tide.rule"));
  CHECK(tide.to_string() == "Tide" && tide.states() == 4 && Rule{tide.to_text()} == tide);
  CHECK(parse_rule_and_grid("Tide", {rules}).rule == tide);
  CHECK(from_text("x = 2, y = 1, rule = Tide\nAC!", {.rules = {rules}}, {.on_progress = watch}) ==
        under(tide.to_text(), "AC!"));

  const Control control{.on_progress = watch, .on_warning = hear};
  CHECK(to_text(glider(), Format::macrocell, control).starts_with("[M2]"));
  save(glider(), folder / "a.pattern", Format::macrocell, control);
  const LoadOptions loading{.rule = tide, .grid = Grid::box(9, 9)};
  CHECK(load(folder / "a.pattern", loading, control) ==
        glider().with_rule(tide).on(Grid::box(9, 9)));
  CHECK(throws<StoppedError>([&] { return load(folder / "a.pattern", {}, {stopped()}); }));
}

void runs(const fs::path& folder) {
  CHECK(run(glider(), 4000, {.engine = Engine::streamlife}) == glider().moved(1000, 1000));
  const CheckpointedRunOptions options{.checkpoint = folder / "diehard.checkpoint",
                                       .until_stable = true,
                                       .simulation = {.engine = Engine::tiles}};
  fs::remove(options.checkpoint);
  CheckpointedRun first{builtin("diehard"), 1000, options};
  CHECK(first.advance(10, {.on_progress = watch}) == 10 && first.engine() == Engine::tiles &&
        !first.period());
  first.save();
  CHECK(first.has_saved_progress() && !first.checkpoint_failure());
  first = CheckpointedRun{builtin("diehard"), 1000, options};
  CheckpointedRun second{std::move(first)};
  CHECK(second.done() == 10 && second.remaining() == 990);
  second.finish({.on_progress = watch});
  CHECK(second.simulation().world().generation() == 130 && second.period() == BigInt{1});

  const Experiment experiment{.width = 4, .height = 4, .densities = {0}};
  CHECK(run_trials(experiment).size() == 1);
}

void identities() {
  CHECK(apgcode(glider()) == "xq4_153" && throws([] { return apgcode(glider(), 3); }));
  const Identity mold = identify(from_text("xp4_37bkic"));
  CHECK(mold.min_population == BigInt{12} && mold.max_population == BigInt{14});
  CHECK(mold.width == BigInt{6} && mold.height == BigInt{6} && mold.symmetry == "C1");
  CHECK(mold.mod == 2 && mold.rotor == 12 && mold.stator == 7 && !mold.growth);
  CHECK(mold.min_rule == "B3/S23" && mold.max_rule == "B3678/S2378");
  CHECK(mold.min_isotropic_rule == "B3-kqry/S2ckn3ac");
  CHECK(mold.max_isotropic_rule == "B2n34-j5-ck678/S1e234-an5-ij6-c78");
  const auto nineteenths = [](std::optional<double> share) { return int(*share * 19 + 1e-6); };
  CHECK(nineteenths(mold.volatility) == 12 && nineteenths(mold.strict_volatility) == 10);
  CHECK(nineteenths(mold.temperature) == 7);
  CHECK(mold.cell_periods == std::map<std::int64_t, std::int64_t>{{1, 7}, {2, 2}, {4, 10}});
  CHECK(mold.period_map.value().populations() == Populations{{1, 7}, {2, 2}, {3, 10}});

  using enum Identity::Growth;
  const Identity gosper = identify(builtin("gosper-gun"));
  CHECK(gosper.growth == gun && gosper.apgcode == "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03");
  const Emission& sent = gosper.emits.at(0);
  CHECK(gosper.emits == std::vector{sent} && sent.apgcode == "xq4_153" && sent.name == "glider");
  CHECK(sent.dx == 1 && sent.dy == 1 && sent.count == 1);
  std::string words;
  for (const auto growth : {gun, puffer, rake, linear, quadratic})
    (words += to_string(growth)) += ' ';
  CHECK(words == "gun puffer rake linear quadratic ");
}

void searches() {
  const World upright{{5, 7}, {5, 8}, {5, 9}};
  const World world = upright | glider().moved(20, 30);
  const Match match = find(blinker(), world).at(0);
  CHECK(match.x == 5 && match.y == 7 && match.width == 1 && match.height == 3);
  CHECK(match.phase == 1 && match.rotation == 0 && !match.flipped && match.cells == upright);
  CHECK(find(glider(), world | glider(), 1, {.threads = 1}, {.on_progress = watch}).size() == 1);

  const PlacedObject ship = objects(world, {.threads = 1}, {.on_progress = watch}).at(1);
  CHECK(ship.x == 20 && ship.y == 30 && ship.width == 3 && ship.height == 3);
  CHECK(ship.apgcode == "xq4_153" && ship.name == "glider" && ship.period == 4);
  CHECK(ship.dx == 1 && ship.dy == 1 && ship.cells == world - upright);
  CHECK(objects(next_generation(from_text("xp2_318c"))).at(0).phase == 1);

  const PredecessorOptions tight{.margin = 0};
#ifdef WITHOUT_SOLVER
  CHECK(throws([&] { return predecessor(blinker(), 1, tight); }));
#else
  CHECK(next_generation(predecessor(glider()).value()) == glider());
  CHECK(!predecessor(blinker(), 1, tight, {.on_progress = watch}));
#endif
}

/// Each line has the name of a soup, the top-left of its bounds, and its runs.
void stored_soups(const fs::path& stored) {
  std::ifstream file{stored / "soups.txt"};
  std::string name;
  std::string runs;
  int count = 0;
  for (int x = 0, y = 0; file >> name >> x >> y >> runs; ++count)
    check(soup(name) == from_text(runs).moved(x, y), __LINE__, name);
  CHECK(count == 22);
}

/// No rule file lies beside these. commands.txt goes on from the checkpoints.
void stored_patterns(const fs::path& stored) {
  const auto holds = [&](const std::string& name, std::initializer_list<const char*> endings,
                         const World& start, int generation) {
    for (const char* ending : endings) {
      const World world = load(stored / (name + ending));
      check(world == run(start, generation) && world.generation() == generation, __LINE__,
            name + ending);
    }
  };
  const auto both = {".rle", ".mc"};
  const auto all = {".rle", ".mc", ".checkpoint"};
  holds("generations", all, builtin("star-wars").on(Grid::torus(24, 20)), 9);
  holds("many", both, under("/2/256", "A.X$pA.yO!"), 0);
  holds("history", both, under("LifeHistory", "ABC$DEF!"), 0);
  holds("history", {".checkpoint"}, builtin("r-pentomino").with_rule(Rule{"LifeHistory"}), 30);
  holds("super", both, under("B36/S23Super", "AGM$NSpA!"), 0);
  holds("table", all, under(bytes_of(stored / "tide.table"), "2A.C$.AB!"), 6);
  holds("tall", both, glider().with_rule(Rule{"HighLife"}), 4);
  holds("wireworld", both, builtin("wireworld"), 3);
  holds("range", {".rle", ".mc", ".pbm"}, builtin("boscos-bug").on(Grid::torus(40, 30)), 6);
  holds("range", {".checkpoint"}, builtin("boscos-bug"), 6);
  holds("weighted", both, under("R1,C3,S2-4,B3,NW123101211,012", "2A$AB!"), 0);
  holds("plane", {".checkpoint"}, builtin("acorn"), 100);
  holds("crowded", {".checkpoint"}, random_world(40, 30, 0.5, 1, {{}, Grid::torus(40, 30)}), 10);
  CHECK(load(stored / "many.mc").populations() == Populations{{1, 1}, {24, 1}, {25, 1}, {255, 1}});
}

void stored_censuses(const fs::path& stored, const fs::path& folder) {
  const auto symmetric = [](std::uint64_t first, std::uint64_t soups, const fs::path& file = {}) {
    return census(soups, "k_stored", {.checkpoint = file, .symmetry = "D8_1", .first = first},
                  {.on_warning = hear});
  };
  const fs::path part = copy_of(stored / "symmetric.census", folder / "symmetric.census");
  CHECK(throws([&] { return symmetric(10, 9, part); }));  // so its 10 soups were read
  CHECK(symmetric(10, 12, part) == symmetric(10, 12));

  const Census gapped = load_census(stored / "gaps.json");
  CHECK(gapped.symmetry == "D8_1" && gapped.first == 0 && gapped.soups == 15);
  CHECK(gapped.gaps == std::vector<Census::Range>{{.first = 5, .soups = 5}});
  CHECK(Census{} + gapped + symmetric(5, 5) == symmetric(0, 20));
  CHECK(throws([&] { return gapped + symmetric(4, 1); }));

  const Census grown = load_census(stored / "growing.census");
  CHECK(grown == load_census(stored / "growing.json") && grown.growth.size() == 1);
  CHECK(grown.growth.at("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326") == Soups{31876});
  CHECK(grown.first == 31875 && grown.growing == Soups{31876} && grown.limit == 100'000);

  const Census high = census(5, "k_stored", {.rule = Rule{"HighLife"}, .limit = 400});
  CHECK(load_census(stored / "tall.census") == high);
  CHECK(load_census(stored / "tall.json", {folder}) == high);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const fs::path stored = argv[1];
  const fs::path folder = argv[2];
  fs::create_directories(folder);
  for (const auto part : {rules, states, boards, buffers, histories, identities, searches}) part();
  for (const auto part : {images, runs}) part(folder);
  for (const auto part : {stored_soups, stored_patterns}) part(stored);
  for (const auto part : {files, stored_censuses}) part(stored, folder);
  return failures == 0 ? 0 : 1;
}
