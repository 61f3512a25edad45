#include "format/builtin.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include <lifelab/file.hpp>

#include "support/text.hpp"
#include "world/rule_file/rule_file.hpp"

namespace lifelab {
namespace {

struct Builtin {
  std::string_view name;
  std::string_view what;
  std::string_view rle;
  std::string_view rule{};
};

// clang-format off
constexpr std::array builtins = std::to_array<Builtin>({
    {"block", "The commonest still life", "2o$2o!"},
    {"beehive", "The second commonest still life", "b2o$o2bo$b2o!"},
    {"loaf", "A still life of seven cells", "b2o$o2bo$bobo$2bo!"},
    {"boat", "The only still life of five cells", "2o$obo$bo!"},
    {"tub", "A still life of four cells round a hole", "bo$obo$bo!"},
    {"pond", "A still life of eight cells in a ring", "b2o$o2bo$o2bo$b2o!"},
    {"eater", "A still life that swallows gliders and mends itself", "2o$obo$2bo$2b2o!"},

    {"blinker", "The smallest oscillator, of period 2", "3o!"},
    {"toad", "An oscillator of period 2", "b3o$3o!"},
    {"beacon", "Two blocks whose inner corners blink, with period 2", "2o$2o$2b2o$2b2o!"},
    {"clock", "An oscillator of period 2 that seems to turn", "2bo$obo$bobo$bo!"},
    {"pulsar", "The commonest oscillator of period 3",
     "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!"},
    {"figure-eight", "An oscillator of period 8", "3o$3o$3o$3b3o$3b3o$3b3o!"},
    {"galaxy", "Kok's galaxy, a whirl of period 8",
     "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"},
    {"tumbler", "An oscillator of period 14 that turns itself over",
     "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"},
    {"pentadecathlon", "An oscillator of period 15", "2bo4bo$2ob4ob2o$2bo4bo!"},
    {"queen-bee-shuttle", "An oscillator of period 30 that runs between two blocks",
     "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"},

    {"glider", "The smallest spaceship: one cell diagonally in 4 generations", "bo$2bo$3o!"},
    {"lwss", "The lightweight spaceship: 2 cells in 4 generations", "bo2bo$o$o3bo$4o!"},
    {"mwss", "The middleweight spaceship: 2 cells in 4 generations", "3bo$bo3bo$o$o4bo$5o!"},
    {"hwss", "The heavyweight spaceship: 2 cells in 4 generations", "3b2o$bo4bo$o$o5bo$6o!"},
    {"loafer", "A spaceship that pushes a loaf: one cell in 7 generations",
     "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"},
    {"copperhead", "A spaceship: one cell in 10 generations",
     "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"},

    {"gosper-gun", "Gosper's glider gun: a new glider every 30 generations",
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!"},
    {"simkin-gun", "Simkin's glider gun: a new glider every 120 generations",
     "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!"},
    {"puffer-train", "Gosper's puffer: flies at half the speed of light and leaves smoke",
     "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!"},
    {"growth", "Thirteen cells in a 5x5 square that grow for ever", "3obo$o$3b2o$b2obo$obobo!"},
    {"line", "One row of cells that grows for ever", "8ob5o3b3o6b7ob5o!"},

    {"r-pentomino", "Five cells that take 1103 generations to settle", "b2o$2o$bo!"},
    {"b-heptomino", "Seven cells that settle after 148 generations", "ob2o$3o$bo!"},
    {"pi-heptomino", "Seven cells that settle after 173 generations", "3o$obo$obo!"},
    {"diehard", "Seven cells that vanish after 130 generations", "6bo$2o$bo3b3o!"},
    {"thunderbird", "Six cells that settle after 243 generations", "3o2$bo$bo$bo!"},
    {"acorn", "Seven cells that grow to 633 in 5206 generations", "bo$3bo$2o2b3o!"},
    {"rabbits", "Nine cells that take 17331 generations to settle", "o3b3o$3o2bo$bo!"},
    {"lidka", "Thirteen cells that take 29055 generations to settle", "bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!"},

    {"zoo", "A glider on its way into a row of oscillators and blocks",
     "4bo$5bo$3b3o10$3o5b2o5b3ob2o5b3o$8b2o9b2o4b3o$21b2o$21b2o5$12b2o$12b2o!"},

    {"brians-brain", "In Brian's Brain, two cells that grow into a diamond of spaceships", "2A!", "/2/3"},
    {"star-wars", "In Star Wars, six cells that send out spaceships", "2A$A.A$.2A!", "345/2/4"},
    {"wireworld", "In WireWorld, a clock of period 8 that sends electrons through a diode",
     ".BAC5.2C$C3.6C.5C$.3C5.2C!", "WireWorld"},
    {"langtons-ant", "Langton's ant: it wanders for 10,000 steps, and then builds a highway", "E!", "Langtons-Ant"},
    {"boscos-bug", "In Bosco's rule of range 5, a spaceship: 5 cells in 6 generations",
     "4b2o$2b6o$2b6o$b8o$b8o$4o2b4o$3o4b3o$3o4b3o$b2o4b2o$2b2o2b2o$3b4o!", "Bosco"},
});
// clang-format on

}  // namespace

std::optional<World> find_builtin(std::string_view name) {
  const auto found = std::ranges::find(builtins, name_key(name),
                                       [](const Builtin& entry) { return name_key(entry.name); });
  // `./glider` and `glider!` are not meant as names.
  if (found == builtins.end() || name.find_first_of("./!$") != std::string_view::npos)
    return std::nullopt;
  const Rule rule =
      found->rule.empty() ? Rule{} : find_rule(found->rule, {.known = builtin_rules()});
  return from_text(found->rle, {.rule = rule})
      .with_info({.name = std::string{found->name}, .comments = {std::string{found->what}}});
}

World builtin(std::string_view name) {
  if (auto world = find_builtin(name)) return *world;
  const auto guess = near_miss(name, builtin_names());
  throw Error(fmt::format("{} is not a built-in pattern{}", quote(name),
                          guess ? fmt::format("; did you mean {}?", *guess) : ""));
}

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  names.reserve(builtins.size());
  for (const Builtin& entry : builtins) names.emplace_back(entry.name);
  return names;
}

}  // namespace lifelab
