// A program written against lifelab 0.1, which uses every public name and opens that release's
// files. It is never edited. Its arguments are the folder `files` and a folder to write into.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <unordered_set>

#include <lifelab/lifelab.hpp>

namespace {

using namespace lifelab;
namespace fs = std::filesystem;

int failures = 0;

void check(bool holds, int line, const char* text) {
  if (holds) return;
  std::cerr << "line " << line << ": " << text << '\n';
  ++failures;
}

#define CHECK(...) check(static_cast<bool>(__VA_ARGS__), __LINE__, #__VA_ARGS__)

template <typename Thrown = Error>
std::optional<Thrown> thrown(const auto& work) {
  try {
    (void)work();
  } catch (const Thrown& error) {
    return error;
  }
  return std::nullopt;
}

std::string printed(const auto& value) {
  std::ostringstream out;
  out << value;
  return out.str();
}

bool has(std::string_view text, std::string_view part) { return text.find(part) != text.npos; }

std::string bytes_of(const fs::path& path) {
  std::ifstream file{path, std::ios::binary};
  return {std::istreambuf_iterator<char>{file}, {}};
}

std::stop_token stopped() {
  std::stop_source source;
  source.request_stop();
  return source.get_token();
}

/// How often it is called is not promised.
void watch(const Progress& progress) {
  CHECK(0 <= progress.done && progress.done <= progress.total);
}

/// Field by field, since a result may gain more.
bool same(const ObjectCount& a, const ObjectCount& b) {
  return a.apgcode == b.apgcode && a.name == b.name && a.count == b.count && a.samples == b.samples;
}

World glider() { return {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}}; }
BigInt two_to(std::size_t power) { return BigInt{1} << power; }

void numbers() {
  const BigInt big{"1180591620717411303424"};
  CHECK(big == two_to(70) && big >> 69 == 2 && big.bit_width() == 71 && big.to_double() == 0x1p70);
  CHECK(!big.fits_int64() && thrown([&] { return big.to_int64(); }) && BigInt{}.to_int64() == 0);
  CHECK(BigInt{~std::uint64_t{0}}.to_string() == "18446744073709551615" &&
        printed(-BigInt{5}) == "-5");
  CHECK((big + 3) * 2 - big == big + 6 && big > 0 && -big < 0 && big != 0);
  CHECK(BigInt{-7} / 2 == -3 && BigInt{-7} % 2 == -1 && BigInt{-7} >> 1 == -4);
  BigInt n = 5;
  CHECK((n += 2) == 7 && (n -= 1) == 6 && (n *= 7) == 42 && (n /= 2) == 21 && (n %= 8) == 5);
  CHECK((n <<= 2) == 20 && (n >>= 1) == 10 && ++n == 11 && --n == 10);
  CHECK(thrown([] { return BigInt{"twelve"}; }));
}

void places() {
  const Cell cell{.x = 3, .y = -4};
  CHECK(cell == Cell{3, -4} && Cell{9, 0} < Cell{0, 1} && printed(cell) == "(3, -4)");
  CHECK(std::unordered_set<Cell>{cell, cell, {}}.size() == 2);
  CHECK(Offset{.dx = 1, .dy = two_to(70)} == Offset{1, two_to(70)} && Offset{1, 2} != Offset{});
  const Window window{.x = 1, .y = 2, .width = 3, .height = 4};
  CHECK(window == Window{1, 2, 3, 4} && window.contains({3, 5}) && !window.contains({4, 5}));
  CHECK(!printed(window).empty());
}

void rules_and_grids() {
  CHECK(Rule{}.to_string() == "B3/S23" && printed(Rule{"HighLife"}) == "B36/S23");
  CHECK(Rule{"23/3"} == Rule{} && Rule{"b36s23"} != Rule{} && thrown([] { return Rule{"B9"}; }));
  for (const char* text : {"B2-a/S12", "B2/S34H", "B13/S012V"})
    CHECK(Rule{text}.to_string() == text);
  CHECK(Rule{}.next_state(0b010'010'010) && !Rule{}.next_state(0b000'010'010));

  using Kind = Grid::Kind;
  CHECK(Grid{} == Grid::plane() && Grid{}.kind() == Kind::plane && !Grid{}.window());
  const Grid box = Grid::box(30, 21);
  CHECK(box == Grid{"box:30x21"} && box.kind() == Kind::box && box.to_string() == "box:30x21");
  CHECK(box.width() == 30 && box.height() == 21 && box.window() == Window{-15, -10, 30, 21});
  CHECK(box.is_finite() && box.contains({14, 10}) && !box.contains({15, 10}));
  CHECK(Grid{"T30,20"} == Grid::torus(30, 20) && !Grid::torus(0, 20).is_finite());
  CHECK(Grid{"T30+5,20"}.kind() == Kind::torus && Grid{"K30*,20"}.kind() == Kind::klein_bottle);
  CHECK(Grid{"C30,20"}.kind() == Kind::cross_surface && Grid{"S30"}.kind() == Kind::sphere);
  CHECK(printed(Grid{"K30*,20"}) == "K30*,20" && thrown([] { return Grid{"T-1,2"}; }));
}

void worlds() {
  const World world = glider();
  const std::vector<World::value_type> cells(world.begin(), world.end());
  CHECK(cells == std::vector<Cell>{{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}} &&
        World{cells} == world);
  static_assert(std::forward_iterator<World::Iterator> &&
                std::forward_iterator<World::const_iterator>);
  World::iterator next = world.begin();
  CHECK(*next++ == Cell{1, 0} && next->x == 2 && *++next == Cell{0, 2} &&
        next != World::Iterator{});
  CHECK(World{}.empty() && !World{}.bounds() && !world.empty() && world.population() == 5);
  CHECK(world.bounds() == Window{0, 0, 3, 3} && world.contains({1, 0}) && !world.contains({0, 0}));
  CHECK(world.rule() == Rule{} && world.grid() == Grid{} && world.generation() == 0);
  CHECK(std::unordered_set<World>{world, world.with_generation(4), World{}}.size() == 2);
  CHECK(!printed(world).empty());

  const Info info{.name = "a", .author = "b", .comments = {"c"}};
  CHECK(world.info() == Info{} && world.with_info(info).info() == Info{"a", "b", {"c"}});
  CHECK(world.with_info(info) == world && world.with_generation(7).generation() == 7);
  CHECK(world.with_rule(Rule{"Seeds"}).rule() == Rule{"B2/S"} &&
        world.with_rule(Rule{"Seeds"}) != world);
  CHECK(!world.background_is_live() && world.with_rule(Rule{"B0/S8"}).background_is_live());
}

void changes() {
  const World ell{{0, 0}, {0, 1}, {1, 1}, {2, 1}};
  CHECK(ell.moved(two_to(70), -1).bounds() == Window{two_to(70), -1, 3, 2});
  CHECK(ell.moved(Offset{1, 2}) == ell.moved(1, 2));
  CHECK(ell.rotated() == shape("@@\n@.\n@.") && ell.rotated(180) == shape("@@@\n..@"));
  CHECK(ell.flipped(Axis::x) == shape("..@\n@@@") && ell.flipped(Axis::y) == shape("@@@\n@.."));
  CHECK(ell.cropped({1, 0, 9, 9}) == World{{1, 1}, {2, 1}});
  CHECK(ell.with_cell({5, 5}).population() == 5 &&
        ell.without_cell({0, 0}) == shape("@@@", {0, 1}));

  int warnings = 0;
  const World wrapped = ell.on(Grid::torus(8, 8));
  CHECK(wrapped.grid() == Grid::torus(8, 8) && wrapped.moved(8, -8) == wrapped);
  CHECK(ell.moved(99, 0)
            .on(Grid::box(3, 2), {.on_warning = [&](const std::string&) { ++warnings; }})
            .bounds() == Window{-1, -1, 3, 2});
  CHECK(warnings == 1 && thrown([&] { return ell.on(Grid::box(8, 8)).moved(8, 0); }));

  const World a = shape("@@.");
  const World b = shape(".@@");
  CHECK((a | b) == shape("@@@") && (a & b) == shape(".@.") && (a - b) == shape("@..") &&
        (a ^ b) == shape("@.@"));
  World c = a;
  CHECK((c |= b) == shape("@@@") && (c &= a) == a && (c ^= b) == shape("@.@") &&
        (c -= a) == shape("..@"));
  CHECK(thrown([&] { return ell | wrapped; }));
  const Diff change = diff(a, b);
  CHECK(change == Diff{.births = b - a, .deaths = a - b, .survivors = a & b});
}

void sources() {
  CHECK(shape(".@.\n..@\n@@@") == glider() && builtin("Gosper Gun").info().name == "gosper-gun");
  CHECK(thrown([] { return builtin("no such pattern"); }));
  std::istringstream names{
      "block beehive loaf boat tub pond eater blinker toad beacon clock pulsar figure-eight galaxy "
      "tumbler pentadecathlon queen-bee-shuttle glider lwss mwss hwss loafer copperhead gosper-gun "
      "simkin-gun puffer-train growth line r-pentomino b-heptomino pi-heptomino diehard "
      "thunderbird acorn rabbits lidka zoo"};
  std::uint64_t fingerprint = 0;
  for (std::string name; names >> name;) {
    CHECK(std::ranges::count(builtin_names(), name) == 1);
    for (const Cell cell : builtin(name))
      fingerprint = 31 * fingerprint + static_cast<std::uint64_t>(64 * cell.y + cell.x);
  }
  CHECK(fingerprint == 5702685240215099047U);

  CHECK(random_world(70, 3, 0.35, ~std::uint64_t{0}) ==
        shape("@.@..@...@@@..@@@@.@@..@@..@.@.@..@..@.....@@.@@.@..@...@.......@.....\n"
              ".@...@...@@@@@.....@@.@@..@@..@........@@@@..@..@.@....@...@...@.@@...\n"
              "......@@@..@...@..@...@@@.@@@....@...@@.@.@...@..@.@..@@@@@.@...@....@"));
  CHECK(soup("k_example17") ==
        shape("..@@@.@@@@..@@.@\n@.....@.@@@@@@..\n.@..@@@@@@@..@@.\n...@@@.@@..@.@..\n"
              ".@.@..@...@@....\n@.....@@@.....@.\n.@@@..@.@@....@@\n..@.@@.@..@.@..@\n"
              "@..@@@..@.@.@..@\n..@@.@.@@@....@@\n@@.........@....\n.@@.@@@@@@..@..@\n"
              "@@.......@@.@@@.\n@.@@@@.@..@.@@..\n....@@.@...@.@..\n.@.@..@.@@...@@."));
}

void looks() {
  CHECK(neighbors({0, 0}) ==
        std::vector<Cell>{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}});
  CHECK(neighbors({-2, -2}, Grid::box(4, 4)).size() == 3);
  const World blinker = builtin("blinker");
  const std::unordered_map<Cell, int> counts = neighbor_counts(blinker);
  CHECK(counts.size() == 15 && counts.at({1, 1}) == 3);
  CHECK(picture(blinker) == "@ @ @" && picture(blinker, Window{-1, 0, 2, 2}) == ". @\n. .");
  CHECK(picture(blinker, View::diff) == ". + .\n, @ ,\n. + .");
  CHECK(picture(blinker, Window{0, 1, 3, 1}, View::neighbors) == "2 3 2");
  CHECK(to_string(View::cells) == "cells" && to_string(View::neighbors) == "neighbors" &&
        to_string(View::diff) == "diff");
}

void runs() {
  CHECK(next_generation(builtin("blinker")) == World{{1, -1}, {1, 0}, {1, 1}});
  CHECK(run(glider(), two_to(72)) == glider().moved(two_to(70), two_to(70)));
  for (const auto& [engine, name] : {std::pair{Engine::reference, "reference"},
                                     {Engine::dense, "dense"},
                                     {Engine::tiles, "tiles"},
                                     {Engine::hashlife, "hashlife"}}) {
    const World start = engine == Engine::dense ? glider().on(Grid::box(20, 20)) : glider();
    const SimulationOptions options{.engine = engine, .threads = 2, .memory = 1 << 28};
    CHECK(to_string(engine) == name && run(start, 8, options) == start.moved(2, 2));
    CHECK(Simulation{start, options}.engine() == engine);
  }
  CHECK(SimulationOptions{}.engine == Engine::automatic && to_string(Engine::automatic) == "auto");

  Simulation first{glider()};
  const ProgressHandler on_progress = watch;
  CHECK(first.advance(3) == 3 && first.advance(5, {.on_progress = on_progress}) == 5 &&
        first.advance(9, {stopped()}) == 0);
  Simulation second{std::move(first)};
  first = std::move(second);
  CHECK(first.generation() == 8 && first.population() == 5 && first.bounds() == Window{2, 2, 3, 3});
  CHECK(first.world() == glider().moved(2, 2) && first.world().generation() == 8);
  CHECK(first.engine() != Engine::automatic);

  CHECK(std::ranges::count(version(), '.') == 2 && !instruction_set().empty());
}

void fates() {
  const Outcome outcome = run_until_stable(builtin("pi-heptomino"));
  CHECK(outcome.world.generation() == 173 && outcome.world.population() == 55 &&
        outcome.period == 2);
  const auto [last, period] =
      run_until_stable(builtin("acorn"), 10, {.threads = 1}, {.on_progress = watch});
  CHECK(last.generation() == 10 && !period && default_limit >= 1'000'000);

  using Kind = Identity::Kind;
  const Identity ship = identify(builtin("lwss"));
  CHECK(ship.kind == Kind::spaceship && ship.period == 4 && ship.dx == -2 && ship.dy == 0);
  CHECK(ship.speed == "c/2 orthogonal" && ship.heat == 11.0 && ship.apgcode == "xq4_6frc");
  CHECK(ship.name == "lightweight spaceship" && has(to_string(ship), "xq4_6frc") && !ship.lifespan);
  const Identity ash =
      identify(builtin("b-heptomino"), 1000, {.threads = 1}, {.on_progress = watch});
  CHECK(ash.kind == Kind::settles && ash.lifespan == 148 && ash.final_population == 28);
  CHECK(ash.generations >= 148 && ash.objects.size() == 3);
  CHECK(same(ash.objects.at(0), {.apgcode = "xs4_33", .name = "block", .count = 3, .samples = {}}));
  CHECK(identify(World{}).kind == Kind::empty &&
        identify(builtin("block")).kind == Kind::still_life);
  CHECK(identify(builtin("toad")).kind == Kind::oscillator &&
        identify(builtin("gosper-gun")).kind == Kind::grows);
  CHECK(identify(builtin("acorn"), 10).kind == Kind::unknown &&
        to_string(Kind::still_life) == "still-life");
}

void censuses() {
  const Census one = census(builtin("pi-heptomino"));
  CHECK(one.soups == 0 && one.objects.size() == 3 && one.objects.at(0).count == 6);
  CHECK(one == census(builtin("pi-heptomino"), 1000, {.threads = 1}, {.on_progress = watch}));
  CHECK(thrown([] { return census(builtin("gosper-gun")); }));

  const Census many = census(20, "k_example");
  CHECK(many.soups == 20 && many.seed == "k_example" && many.rule == Rule{} &&
        many.objects.size() == 13);
  CHECK(same(many.objects.at(0), {"xs4_33", "block", 207, {0, 1, 2, 3, 6}}));
  CHECK(many.longest.at(0) == Census::Lifespan{.soup = 15, .lifespan = 2616} &&
        many.longest.size() == 10);
  CHECK(many.growing.empty() && many.unsettled.empty());
  CHECK(many == census(20, "k_example", {.threads = 2}, {.on_progress = watch}));

  const Experiment experiment{.width = 32,
                              .height = 32,
                              .rule = Rule{},
                              .grid = Grid::torus(32, 32),
                              .densities = {0.2, 0.6},
                              .trials = 2,
                              .seed = 1,
                              .limit = 5000};
  const std::vector<Trial> trials = run_trials(experiment);
  CHECK(trials.size() == 4 &&
        trials == run_trials(experiment, {.threads = 1}, {.on_progress = watch}));
  const Trial& trial = trials.at(2);
  CHECK(trial.density == 0.6 && trial.seed == 3 && trial.generation == 552 && trial.period == 1);
  CHECK(trial.population == 22 && trial.final_density == 22 / 1024.0);
}

void images(const fs::path& folder) {
  const ImageOptions options{.window = Window{0, 0, 5, 4},
                             .view = View::diff,
                             .theme = Theme::dark,
                             .cell_size = 10,
                             .size = 500,
                             .lines = true,
                             .caption = false,
                             .legend = false};
  const Image png = image(glider(), ImageFormat::png, options);
  CHECK(png.bytes.starts_with("\x89PNG") && png.width == 50 && png.height == 40);
  CHECK(png.window == Window{0, 0, 5, 4} && png.scale == 1);
  CHECK(image(glider(), ImageFormat::svg).bytes.starts_with("<svg"));
  CHECK(image(glider(), ImageFormat::html).bytes.starts_with("<div"));
  CHECK(image(glider(), ImageFormat::png, {.window = Window{0, 0, 64, 64}, .size = 16}).scale == 4);
  CHECK(image(glider(), ImageFormat::png, {.cell_size = 10, .caption = true}).height > 30);
  CHECK(image(glider(), ImageFormat::png, {.cell_size = 10, .legend = true}).height > 30);
  CHECK(image(glider(), ImageFormat::png, {.cell_size = 10, .title = "Glider"}).height > 30);
  CHECK(save_image(glider(), folder / "a.png", options).width == 50 &&
        bytes_of(folder / "a.png").starts_with("\x89PNG"));
  CHECK(save_image(glider(), folder / "a.svg").scale == 1 &&
        has(bytes_of(folder / "a.svg"), "<svg"));
  CHECK(to_string(Theme::light) == "light" && to_string(Theme::dark) == "dark" &&
        to_string(Theme::accessible) == "accessible");
}

void animations(const fs::path& folder) {
  int warnings = 0;
  const AnimationOptions options{.image = {.cell_size = 4},
                                 .step = 2,
                                 .pause = 0.001,
                                 .follow = true,
                                 .diffs = true,
                                 .until_stable = false,
                                 .simulation = {.threads = 1}};
  const Animation gif =
      animate(glider(), 8, AnimationFormat::gif, options,
              {.on_progress = watch, .on_warning = [&](const std::string&) { ++warnings; }});
  CHECK(gif.image.bytes.starts_with("GIF89a") && gif.frames == 9 && warnings > 0);
  CHECK(gif.last == glider().moved(2, 2) && !gif.period);
  CHECK(animate(glider(), 2, AnimationFormat::html).image.bytes.starts_with("<div"));
  CHECK(save_animation(glider(), 2, folder / "a.gif").frames == 3 &&
        bytes_of(folder / "a.gif").starts_with("GIF89a"));
  CHECK(save_animation(builtin("toad"), 99, folder / "a.html", {.until_stable = true},
                       {.on_progress = watch})
            .period == 2);

  const std::vector<Sample> series = population_series(builtin("r-pentomino"), 2);
  CHECK(series == std::vector<Sample>{{.generation = 0, .population = 5}, {1, 6}, {2, 7}});
  const SeriesOptions sampling{.step = 2, .logarithmic = false, .simulation = {.threads = 1}};
  CHECK(population_series(builtin("r-pentomino"), 5, sampling, {.on_progress = watch}) ==
        std::vector<Sample>{{0, 5}, {2, 7}, {4, 8}, {5, 9}});
  const PlotOptions style{.title = "Growth", .log_x = true, .log_y = true, .theme = Theme::dark};
  CHECK(plot(series).starts_with("<svg") && has(plot(series, style), "Growth"));
  save_plot(series, folder / "plain.svg");
  save_plot(series, folder / "titled.svg", style);
  CHECK(has(bytes_of(folder / "plain.svg"), "<svg") &&
        has(bytes_of(folder / "titled.svg"), "Growth"));
}

void files(const fs::path& folder) {
  for (const Format format : {Format::rle, Format::cells, Format::life105, Format::life106,
                              Format::macrocell, Format::pbm, Format::csv}) {
    save(glider(), folder / "any", format);
    CHECK(load(folder / "any") == glider() && from_text(to_text(glider(), format)) == glider());
  }
  save(glider(), folder / "a.mc.gz");
  CHECK(load(folder / "a.mc.gz") == glider() && has(to_text(glider()), "bo$2bo$3o!"));

  int warnings = 0;
  const WarningHandler on_warning = [&](const std::string&) { ++warnings; };
  const Control count{.on_warning = on_warning};
  const World seeds = glider().with_rule(Rule{"Seeds"});
  save(seeds, folder / "a.csv", {}, count);
  save(seeds, folder / "any", Format::csv, count);
  CHECK(warnings == 2 && !to_text(seeds, Format::life106, count).empty() && warnings == 3);
  std::ofstream{folder / "open.rle"} << "x = 3, y = 3\nbo$2bo$3o";
  CHECK(load(folder / "open.rle", {}, count) == glider() && warnings == 4);
  CHECK(from_text("x = 3, y = 3\nbo$2bo$3o", {}, count) == glider() && warnings == 5);
}

void errors(const fs::path& folder) {
  std::ofstream{folder / "bad.rle"} << "x = 3, y = 3\nbo$?!";
  const auto parse = thrown<ParseError>([&] { return load(folder / "bad.rle"); });
  CHECK(parse && parse->file() == folder / "bad.rle" && parse->line() == 2 && parse->column() == 4);
  const auto file = thrown<FileError>([&] { return load(folder / "missing.rle"); });
  CHECK(file && file->code() == std::errc::no_such_file_or_directory);
  CHECK(thrown<MemoryError>(
      [] { return run(random_world(2048, 2048, 0.5, 1), 9, {.memory = 1 << 16}); }));

  static_assert(std::derived_from<Error, std::runtime_error> &&
                std::derived_from<ParseError, Error> && std::derived_from<FileError, Error> &&
                std::derived_from<MemoryError, Error>);
  CHECK(has(Error{"why"}.what(), "why") && has(MemoryError{"why"}.what(), "why"));
  CHECK(ParseError{"file", 1, 2, "why"}.column() == 2 &&
        FileError{"why", std::make_error_code(std::errc::io_error)}.code() == std::errc::io_error);
}

void stored_patterns(const fs::path& stored) {
  const auto holds = [&](const char* name, const World& expected) {
    const World world = load(stored / name, {}, {.on_warning = [&](const std::string& warning) {
                               check(false, __LINE__, warning.c_str());
                             }});
    check(world == expected && world.generation() == expected.generation() &&
              world.info() == expected.info(),
          __LINE__, name);
  };
  const Info info{
      "Gleiter ✓",
      "R. Guy",
      {"A comment that is long enough to be wrapped, since it has well over seventy characters", "",
       "  indented"}};
  const World cells = glider().moved(-40, -3) | builtin("acorn").moved(30, 4);
  const World ruled = cells.with_rule(Rule{"B2-a/S12"}).with_info(info);
  const World whole = ruled.on(Grid{"T80+5,20"}).with_generation(two_to(70));
  for (const char* name : {"pattern.rle", "pattern.rle.gz", "pattern.mc", "pattern.pbm"})
    holds(name, whole);
  holds("pattern-105.lif", ruled);
  holds("pattern.cells", cells.moved(40, 3).with_info(info));
  holds("pattern-106.lif", cells);
  holds("pattern.csv", cells);

  const World far = glider()
                        .moved(-two_to(100), two_to(100))
                        .with_rule(Rule{"B03/S23"})
                        .with_generation(two_to(100) + 1);
  for (const char* name : {"far.rle", "far.pbm"}) holds(name, far);
  const World empty = World{}.with_rule(Rule{"B2/S34H"}).on(Grid{"K30*,20"}).with_generation(3);
  for (const char* name : {"empty.rle", "empty.mc", "empty.pbm"}) holds(name, empty);
  holds("vast.mc.gz", run(builtin("gosper-gun").with_info({}), two_to(66)));
}

/// commands.txt goes on from these. To the library they are patterns.
void stored_runs(const fs::path& stored) {
  const auto holds = [&](const char* name, const World& start, int generation) {
    const World world = load(stored / name);
    check(world == run(start, generation) && world.generation() == generation, __LINE__, name);
  };
  holds("plane.checkpoint", builtin("acorn"), 100);
  holds("crowded.checkpoint", random_world(40, 30, 0.5, 1).moved(-20, -15).on(Grid::torus(40, 30)),
        50);
  holds("sparse.checkpoint", glider().with_rule(Rule{"HighLife"}).on(Grid{"K900*,900"}), 40);
  holds("mpi.checkpoint", glider().on(Grid::box(200, 200)), 40);
}

void stored_censuses(const fs::path& stored, const fs::path& folder) {
  const auto copy = [&](const char* name) {
    fs::copy_file(stored / name, folder / name, fs::copy_options::overwrite_existing);
    return folder / name;
  };
  const CensusOptions life{.checkpoint = copy("life.census")};
  CHECK(thrown([&] { return census(99, "k_stored", life); }));  // so its 100 soups were read
  CHECK(census(120, "k_stored", life) == census(120, "k_stored"));

  const CensusOptions high{
      .rule = Rule{"HighLife"}, .threads = 1, .limit = 400, .checkpoint = copy("highlife.census")};
  const Census kept = census(30, "50% é", high, {stopped()});
  CHECK(kept.soups == 30 && kept.unsettled == std::vector<std::uint64_t>{2, 3, 5, 6, 7, 18, 19});
  CHECK(kept.objects.size() == 8 && same(kept.objects.at(7), {"xs8_6996", "pond", 2, {12, 29}}));
  CHECK(kept.longest.size() == 10 && kept.longest.at(9) == Census::Lifespan{20, 224});

  const Census grown = census(
      7, "k_stored4", {.rule = Rule{"Morley"}, .checkpoint = copy("growing.census")}, {stopped()});
  CHECK(grown.soups == 7 && grown.growing == std::vector<std::uint64_t>{6});
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const fs::path stored = argv[1];
  const fs::path folder = argv[2];
  fs::create_directories(folder);
  for (const auto part :
       {numbers, places, rules_and_grids, worlds, changes, sources, looks, runs, fates, censuses})
    part();
  for (const auto part : {images, animations, files, errors}) part(folder);
  stored_patterns(stored);
  stored_runs(stored);
  stored_censuses(stored, folder);
  return failures == 0 ? 0 : 1;
}
