#pragma once

#include <array>
#include <span>
#include <vector>

#include "engine/gpu/program.hpp"
#include "engine/pass_engine.hpp"

namespace lifelab::gpu {

// Cells travel as *plain rows*: the rows of one board after another, each padded to whole words.

inline std::size_t words_per_row(const Grid& grid) { return (grid.width() + 63) / 64; }
std::vector<Word> rows_of(const Quadtree& cells, const Grid& grid);
Quadtree cells_of_rows(std::span<const Word> rows, const Grid& grid);

/// Boards of one size that stay on the device, and are stepped together. After a `DeviceError`
/// their cells are lost.
class DeviceBoards final : public PassEngine {
 public:
  /// Throws `MemoryError` if they do not fit the device, or the context's limit.
  DeviceBoards(const Program& program, const EngineContext& context, std::size_t boards);

  /// The memory for one board: two buffers on the device, and its plain rows on the host.
  static double bytes_for(const Grid& grid);

  /// Call this once, first.
  void upload(std::span<const Word> rows);
  [[nodiscard]] std::vector<Word> download();

  /// These three are for a single board.
  [[nodiscard]] Quadtree cells() override { return cells_of_rows(download(), context().grid); }
  [[nodiscard]] BigInt population() override;
  [[nodiscard]] std::optional<Window> bounds() override;
  [[nodiscard]] double bytes() const override {
    return static_cast<double>(buffer_bytes_) * (snapshot_ ? 3 : 2);
  }

 private:
  /// The first argument of every kernel.
  struct Job {
    cl_int width, height, boards, wraps;
    cl_int strips;      ///< of one board
    cl_int pitch;       ///< the bytes of a plain row
    cl_int rows;        ///< for each work-item
    cl_int first_item;  ///< of this launch
    cl_int option;      ///< each kernel says what it means
  };
  using Buffer = Owned<cl_mem>;
  using Totals = std::array<cl_uint, 6>;

  Pass pass(int most) override;
  bool take_snapshot() override;
  bool matches_snapshot() override { return measure(snapshot_) == Totals{}; }

  Buffer allocate(std::size_t bytes);
  cl_int clear(cl_mem buffer, std::size_t bytes);
  void launch(const Owned<cl_kernel>& kernel, int option, std::initializer_list<cl_mem> buffers);
  Totals measure(const Buffer& other);

  const Device& device_ = Device::chosen();
  Job job_{};
  bool alternates_;
  std::size_t buffer_bytes_ = 0;
  int pass_length_ = stages;  // the generations between two waits for the device
  Owned<cl_command_queue> queue_;
  Owned<cl_kernel> advance_, convert_, measure_;
  Buffer cells_, spare_, snapshot_, totals_;
};

}  // namespace lifelab::gpu
