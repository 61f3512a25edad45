// The two tutorials in short: first the infinite plane, then a grid with edges.
#include <iostream>

#include <lifelab/lifelab.hpp>

using namespace lifelab;

namespace {

void on_the_plane() {
  // A world is a set of live cells, and the rule needs nothing but their neighbor counts.
  const World glider = shape(".@.\n..@\n@@@");
  std::cout << picture(glider) << "\n\n" << picture(glider, View::neighbors) << "\n\n";
  std::cout << "Cell (0, 1) has " << neighbor_counts(glider).at({0, 1}) << " live neighbors\n";

  // Worlds are values: move them, join them and compare them.
  const World pair = glider | builtin("blinker").moved(8, 0);
  std::cout << picture(run(pair, 5), Window{0, 0, 12, 5}) << '\n';
  std::cout << to_string(identify(glider)) << '\n';
  std::cout << "The zoo has " << run(builtin("zoo"), 160).population() << " cells\n";

  const World gun = run(builtin("gosper-gun"), BigInt{1} << 100);
  std::cout << "After 2^100 generations the gun has " << gun.population() << " cells\n\n";
}

void in_a_box() {
  // A grid has (0, 0) at its centre, so its corner is (-16, -16).
  const Grid box = Grid::box(32, 32);
  std::cout << "A corner has " << neighbors({-16, -16}, box).size() << " neighbors\n";

  const World start = random_world(32, 32, 0.6, /*seed=*/1).moved(-16, -16).on(box);
  const Diff change = diff(start, next_generation(start));
  std::cout << change.births.population() << " births and " << change.deaths.population()
            << " deaths\n";

  if (const auto [end, period] = run_until_stable(start); period) {
    std::cout << "Stable at generation " << end.generation() << ", with period " << *period << '\n'
              << picture(end, View::diff) << "\n\n";
  }
}

void what_soups_leave() {
  for (const ObjectCount& object : census(100, "k_example").objects) {
    if (object.count >= 20) std::cout << object.count << ' ' << object.name << '\n';
  }
}

}  // namespace

int main() {
  on_the_plane();
  in_a_box();
  what_soups_leave();
}
