// Times `run_batch` on random tori, and prints JSON like that of `lifelab run`.
#include <chrono>
#include <iostream>
#include <numeric>
#include <random>
#include <string>
#include <vector>

#include <lifelab/batch.hpp>
#include <lifelab/names.hpp>

int main(int argc, char** argv) try {
  if (argc != 7)
    throw lifelab::Error("usage: bench_batch ENGINE THREADS BOARDS SIDE GENERATIONS SEED");
  const lifelab::BatchOptions options{
      .simulation = {lifelab::engine_named(argv[1]), static_cast<unsigned>(std::stoi(argv[2]))}};
  const std::size_t side = std::stoul(argv[4]);
  const auto grid = lifelab::Grid::torus(std::stol(argv[4]), std::stol(argv[4]));
  std::vector<std::uint8_t> cells(std::stoul(argv[3]) * side * side);
  std::mt19937 random{static_cast<unsigned>(std::stoul(argv[6]))};
  // One empty board first, so that starting the driver and compiling are not timed.
  const std::span first = std::span{cells}.first(side * side);
  lifelab::run_batch(first, first, grid, 1, options);
  for (std::uint8_t& cell : cells) cell = random() & 1;

  const auto start = std::chrono::steady_clock::now();
  lifelab::run_batch(cells, cells, grid, std::stoi(argv[5]), options);
  const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
  std::cout << R"({"population": )" << std::accumulate(cells.begin(), cells.end(), std::size_t{0})
            << R"(, "seconds": {"step": )" << seconds.count() << "}}\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
