#include <cstring>

#include <fmt/core.h>

#include "engine/batch/board_runner.hpp"
#include "engine/gpu/device_boards.hpp"
#include "world/background.hpp"

namespace lifelab {
namespace {

/// Copies up to 8 cells. A constant size becomes a single instruction.
void copy_cells(void* to, const void* from, std::size_t count) {
  count >= 8 ? std::memcpy(to, from, 8) : std::memcpy(to, from, count);
}

/// Steps many boards on the GPU. They travel at a bit per cell. Each thread has its own queue, so
/// the device steps one thread's boards while another thread converts the next.
class GpuBoards final : public BoardRunner {
 public:
  GpuBoards(const Grid& grid, const Rule& rule, const Kernel& kernel, std::uint64_t memory)
      : context_{.rule = without_background(rule),
                 .grid = grid,
                 .kernel = kernel,
                 .pool = pool_,
                 .memory = memory,
                 .engine_name = to_string(Engine::gpu)} {}

  void load(const CellArrays<const std::uint8_t>& boards) override {
    device_.emplace(gpu::program_for(context_), context_, boards.count);
    std::vector<Word> rows(gpu::words_per_row(context_.grid) * context_.grid.height() *
                           boards.count);
    for_each_eight(boards, rows, [](const std::uint8_t* cells, std::size_t count, auto& bits) {
      Word bytes = 0;
      copy_cells(&bytes, cells, count);
      if ((bytes & ~lowest_bits) != 0) {
        throw Error(fmt::format("a state is 0 for dead or 1 for live, not {}",
                                *std::max_element(cells, cells + count)));
      }
      bits = static_cast<std::uint8_t>(bits_of_bytes(bytes));
    });
    device_->upload(rows);
  }

  void advance(const BigInt& generations, const std::stop_token& stop) override {
    device_->advance_to(device_->generation() + generations,
                        [&](const BigInt& /*generation*/) { return !stop.stop_requested(); });
  }

  void store(const CellArrays<std::uint8_t>& boards) override {
    std::vector<Word> rows = device_->download();
    for_each_eight(boards, rows, [](std::uint8_t* cells, std::size_t count, auto bits) {
      const Word bytes = bytes_of_bits(bits);
      copy_cells(cells, &bytes, count);
    });
  }

 private:
  /// Calls `visit(cells, count, bits)` for each byte of the plain `rows`, and its cells in
  /// `boards`.
  template <typename Byte, typename Visit>
  void for_each_eight(const CellArrays<Byte>& boards, std::span<Word> rows, const Visit& visit) {
    const std::size_t width = context_.grid.width();
    const std::size_t height = context_.grid.height();
    const std::size_t pitch = gpu::words_per_row(context_.grid) * sizeof(Word);
    auto* row = reinterpret_cast<std::uint8_t*>(rows.data());
    for (std::size_t board = 0; board < boards.count; ++board) {
      Byte* cells = boards.first + board * boards.stride;
      for (std::size_t y = 0; y < height; ++y, row += pitch, cells += width) {
        for (std::size_t x = 0; x < width; x += 8)
          visit(cells + x, std::min<std::size_t>(width - x, 8), row[x / 8]);
      }
    }
  }

  ThreadPool pool_{1};
  EngineContext context_;
  std::optional<gpu::DeviceBoards> device_;
};

}  // namespace

GpuShare share_of_gpu(const Grid& grid, const SimulationOptions& options) {
  constexpr double most_threads = 8;
  constexpr double enough_to_fill_a_gpu = 100 << 20;
  const double board = gpu::DeviceBoards::bytes_for(grid);
  const auto memory = static_cast<double>(std::min(options.memory, gpu::Device::chosen().memory));
  // Half of the memory is left for snapshots and other programs.
  const double threads =
      std::clamp(memory / 2 / board, 1.0, std::min<double>(most_threads, options.threads));
  const double boards = std::min(memory / 2 / threads, enough_to_fill_a_gpu) / board;
  return {static_cast<unsigned>(threads), static_cast<std::size_t>(std::max(boards, 1.0))};
}

std::unique_ptr<BoardRunner> make_gpu_boards(const Grid& grid, const Rule& rule,
                                             const Kernel& kernel, std::uint64_t memory) {
  return std::make_unique<GpuBoards>(grid, rule, kernel, memory);
}

}  // namespace lifelab
