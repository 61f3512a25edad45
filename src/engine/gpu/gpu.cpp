#include "engine/gpu/gpu.hpp"

#include <algorithm>
#include <cmath>

#include "engine/gpu/device_boards.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

/// A long run copies its cells to the host this often, or less often if that would take more than
/// a hundredth of the time.
constexpr double seconds_between_copies = 30;

/// Steps one board on the device, and keeps the last cells that it downloaded. If the device fails,
/// it goes back to those.
class GpuEngine final : public EngineBase {
 public:
  GpuEngine(Quadtree cells, const EngineContext& context)
      : settings_(context), context_(context), copy_(std::move(cells)) {
    const Grid& grid = context.grid;
    // During a download there are two quadtrees.
    const double trees = 2 * bytes_per_leaf * static_cast<double>(gpu::words_per_row(grid)) *
                         std::ceil(static_cast<double>(grid.height()) / leaf_size);
    context.check_memory(trees + gpu::DeviceBoards::bytes_for(grid));
    memory_for_trees_ = static_cast<std::uint64_t>(trees);
  }

  void advance_to(const BigInt& target, const ProgressCallback& on_progress) override {
    guarded([&] {
      if (!board_) upload();
      board_->advance_to(target - uploaded_at_, [&](const BigInt& /*since_upload*/) {
        if (context_.tuning.clock() > next_copy_) download();
        return on_progress(generation());
      });
    });
  }

  [[nodiscard]] BigInt generation() const override {
    return board_ ? uploaded_at_ + board_->generation() : copied_at_;
  }
  [[nodiscard]] Quadtree cells() override {
    if (!is_copied()) guarded([this] { download(); });
    return copy_;
  }
  [[nodiscard]] BigInt population() override {
    return is_copied() ? copy_.population() : guarded([this] { return board_->population(); });
  }
  [[nodiscard]] std::optional<Window> bounds() override {
    return is_copied() ? copy_.bounds() : guarded([this] { return board_->bounds(); });
  }
  [[nodiscard]] BigInt known_period() const override { return board_ ? board_->known_period() : 0; }
  [[nodiscard]] double bytes() const override {
    return static_cast<double>(memory_for_trees_) / 2 + (board_ ? board_->bytes() : 0);
  }

 private:
  [[nodiscard]] bool is_copied() const { return generation() == copied_at_; }

  template <typename Work>
  std::invoke_result_t<Work> guarded(const Work& work) {
    try {
      return work();
    } catch (const DeviceError&) {
      board_.reset();
      throw;
    }
  }

  void upload() {
    context_.starts_odd = settings_.starts_odd != is_odd(copied_at_);
    context_.memory = settings_.memory - memory_for_trees_;
    auto board = std::make_unique<gpu::DeviceBoards>(gpu::program_for(context_), context_, 1);
    board->upload(gpu::rows_of(copy_, context_.grid));
    board_ = std::move(board);
    uploaded_at_ = copied_at_;
    next_copy_ = context_.tuning.clock() + seconds_between_copies;
  }

  void download() {
    const double began = context_.tuning.clock();
    copy_ = board_->cells();
    copied_at_ = generation();
    next_copy_ = began + std::max(seconds_between_copies, 100 * (context_.tuning.clock() - began));
  }

  const EngineContext& settings_;
  EngineContext context_;  // of `board_`, whose generation 0 is `uploaded_at_`
  std::uint64_t memory_for_trees_ = 0;
  Quadtree copy_;
  BigInt copied_at_;
  double next_copy_ = 0;
  std::unique_ptr<gpu::DeviceBoards> board_;  // null before the first step, and after a failure
  BigInt uploaded_at_;
};

}  // namespace

// It has no prospect, so `auto` never chooses it. That must wait for measurements on a real GPU.
constinit const EngineTraits gpu_traits{
    .make = make_engine<GpuEngine>,
    .runs = [](const Rule& /*rule*/,
               const Grid& grid) { return grid.is_finite() && Topology::is_plain(grid); },
    .what_it_runs = "a finite box, or a finite torus with no shift",
};

}  // namespace lifelab
