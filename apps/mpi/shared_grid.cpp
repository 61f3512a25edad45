#include "shared_grid.hpp"

#include <algorithm>
#include <limits>

#include <lifelab/file.hpp>

#include "engine/driver.hpp"
#include "kernel/dispatch.hpp"
#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/access.hpp"
#include "world/rule/rule_definition.hpp"
#include "world/topology.hpp"

namespace lifelab::mpi {
namespace {

constexpr int halo_tag = 1;  // and the next

void check_grid(const Grid& grid, int ranks) {
  if (!grid.is_finite() || !Topology::is_plain(grid)) {
    throw Error(
        fmt::format("lifelab-mpi runs a box or a plain torus, not {}; give one, as in --grid "
                    "torus:4096x4096, or use lifelab",
                    grid == Grid::plane() ? "the plane" : grid.to_string()));
  }
  if (grid.height() < ranks) {
    throw Error(fmt::format("{} has too few rows to split among {} ranks; use at most {}",
                            grid.to_string(), ranks, grid.height()));
  }
  // MPI counts in `int`, and a halo or a row of a file is sent in one piece.
  if (grid.width() > std::int64_t{1} << 31) {
    throw Error(
        fmt::format("{} is wider than the 2^31 cells that lifelab-mpi runs", grid.to_string()));
  }
}

/// Ranks send rows in their memory layout, which depends on the width of the kernel's
/// vectors. So all ranks use the narrowest kernel that any of them has chosen.
const Kernel& common_kernel(const Ranks& ranks) {
  const Kernel* own = nullptr;
  ranks.together([&] { own = &chosen_kernel(); });
  const std::int64_t lanes = -ranks.greatest({-own->lanes}).front();
  for (const Kernel* kernel : available_kernels()) {
    if (own->lanes != lanes && kernel->lanes == lanes) own = kernel;
  }
  return *own;
}

/// A thin band at each end, and between them a few for each thread: MPI makes progress on a message
/// only when it is called, which happens between two bands.
std::vector<std::int64_t> band_edges(std::int64_t top, std::int64_t end, std::int64_t depth,
                                     std::int64_t threads) {
  const std::int64_t inner = end - top - 2 * depth;
  if (inner < depth) return {top, end};
  const std::int64_t count = std::min(
      threads * std::clamp<std::int64_t>(inner / (128 * depth * threads), 1, 4), inner / depth);
  std::vector<std::int64_t> edges{top};
  for (std::int64_t i = 0; i <= count; ++i)
    edges.push_back(top + depth + (BigInt{inner} * i / count).to_int64());
  edges.push_back(end);
  return edges;
}

}  // namespace

SharedGrid::SharedGrid(const Ranks& ranks, World setting, const SimulationOptions& options)
    : ranks_(ranks), setting_(std::move(setting)) {
  const Grid& grid = setting_.grid();
  const Kernel& kernel = common_kernel(ranks);
  ranks.together([&] {
    require_two_states(setting_.rule(), "lifelab-mpi");
    if (!RuleDefinition::of(setting_.rule()).source.empty())
      throw Error(
          "lifelab-mpi does not run rule files; give its B/S notation with --rule, or use lifelab");
    check_grid(grid, ranks.size());
    const auto top_of = [&](int rank) {
      return (BigInt{grid.height()} * rank / ranks.size()).to_int64();
    };
    const std::int64_t top = top_of(ranks.rank());
    const std::int64_t end = top_of(ranks.rank() + 1);
    // A deeper pass has more edge rows and ghost rows, which are extra work on every rank. So the
    // depth is limited to about a 64th of a rank's rows.
    const auto depth = static_cast<int>(std::clamp<std::int64_t>(grid.height() / ranks.size() / 64,
                                                                 4, SlabPlan::deepest_for(grid)));
    const int deepest =
        static_cast<int>(std::min<std::int64_t>(depth, grid.height() / ranks.size()));
    const unsigned threads =
        resolved({.threads = options.threads != 0 ? options.threads : ranks.cores()}).threads;
    const auto edges = band_edges(top, end, deepest, threads);
    const double rows = static_cast<double>(end - top) +
                        (2.0 * deepest + 1) * static_cast<double>(edges.size() + 1);
    const double bytes = rows * (static_cast<double>(grid.width()) / 8 + 96);
    const auto allowed = static_cast<double>(options.memory != 0 ? options.memory : ranks.memory());
    if (bytes > allowed) {
      throw MemoryError(fmt::format(
          "{} needs {} on each of {} ranks, and a rank may use {} (see --memory)", grid.to_string(),
          describe_bytes(bytes), ranks.size(), describe_bytes(allowed)));
    }
    rules_.emplace(setting_.rule(), kernel);
    pool_.emplace(threads);
    slab_.emplace(SlabPlan{grid, kernel, deepest}, edges);
    for (const Side side : {above, below}) {
      halos_[side].resize(slab_->plan().max_depth * slab_->plan().layout.words());
      outgoing_[side] = halos_[side];
    }
  });
}

void SharedGrid::fill(const Window& frame, const Words& words) {
  const Window whole = *setting_.grid().window();
  const std::int64_t left = (frame.x - whole.x).to_int64();
  const std::int64_t top = (frame.y - whole.y).to_int64();
  const std::int64_t width = frame.width.to_int64();
  std::vector<Word> plain(setting_.grid().width() / 64 + 2);
  slab_->load_rows([&](const Slab::RowHandler& take) {
    for (std::int64_t y = std::max(top, slab_->top());
         y < std::min(top + frame.height.to_int64(), slab_->end()); ++y) {
      std::ranges::fill(plain, 0);
      for (std::int64_t x = 0; x < width; x += 64) {
        set_bits_at(plain, left + x,
                    words(x / 64, y - top) &
                        low_bits(static_cast<int>(std::min<std::int64_t>(width - x, 64))));
      }
      take(y, plain);
    }
  });
}

/// Halos are always of the full depth, since the depth of the next pass is not known yet.
void SharedGrid::start_exchange() {
  const SlabPlan& plan = slab_->plan();
  const std::int64_t words = plan.layout.words();
  const auto count = static_cast<int>(halos_[above].size());
  for (const Side side : {above, below}) {
    const std::int64_t first = side == above ? slab_->top() : slab_->end() - plan.max_depth;
    for (int i = 0; i < plan.max_depth; ++i)
      std::copy_n(slab_->row(first + i), words, &outgoing_[side][i * words]);
    int other = ranks_.rank() + (side == above ? -1 : 1);
    if (other < 0 || other == ranks_.size())
      other = plan.wraps() ? (other + ranks_.size()) % ranks_.size() : MPI_PROC_NULL;
    MPI_Irecv(halos_[side].data(), count, MPI_UINT64_T, other, halo_tag + 1 - side, MPI_COMM_WORLD,
              &requests_[side]);
    MPI_Isend(outgoing_[side].data(), count, MPI_UINT64_T, other, halo_tag + side, MPI_COMM_WORLD,
              &requests_[2 + side]);
  }
}

void SharedGrid::pass(int depth, const KernelRule& rule) {
  const SlabPlan& plan = slab_->plan();
  slab_->prepare(depth, [&](std::int64_t y, Word* ghost) {
    const Side side = y < slab_->top() ? above : below;
    const std::int64_t row = side == above ? y - slab_->top() + plan.max_depth : y - slab_->end();
    std::copy_n(&halos_[side][row * plan.layout.words()], plan.layout.words(), ghost);
  });
  const std::size_t last = slab_->bands() - 1;
  slab_->sweep(0, rule);
  if (last != 0) slab_->sweep(last, rule);
  start_exchange();
  const auto parts = static_cast<unsigned>(std::clamp<std::size_t>(last, 2, pool_->size() + 1) - 1);
  pool_->run(parts, [&](unsigned part) {
    for (std::size_t band = 1 + part; band < last; band += parts) {
      std::array<MPI_Status, 4> statuses{};
      int is_done = 0;
      if (part == 0) MPI_Testall(4, requests_.data(), &is_done, statuses.data());
      slab_->sweep(band, rule);
    }
  });
  Ranks::wait(requests_);
}

void SharedGrid::advance(std::int64_t generations) {
  if (!std::exchange(has_halos_, true)) {
    start_exchange();
    Ranks::wait(requests_);
  }
  digest_.reset();
  bool generation_is_odd = is_odd(setting_.generation());
  for (std::int64_t left = generations; left > 0;) {
    const auto depth = static_cast<int>(std::min<std::int64_t>(left, slab_->plan().max_depth));
    rules_->add_work(8.0 * static_cast<double>(slab_->bytes()) * depth);
    pass(depth, rules_->at(generation_is_odd));
    generation_is_odd = generation_is_odd != (depth % 2 != 0);
    left -= depth;
  }
  setting_ = setting_.with_generation(setting_.generation() + generations);
}

WorldSummary SharedGrid::summary() const {
  std::vector<std::int64_t> reach(4, std::numeric_limits<std::int64_t>::min());
  if (const auto own = slab_->bounds()) {
    reach = {-own->x.to_int64(), -own->y.to_int64(), (own->x + own->width).to_int64(),
             (own->y + own->height).to_int64()};
  }
  reach = ranks_.greatest(reach);
  WorldSummary summary{setting_, ranks_.sum(slab_->population()), std::nullopt};
  if (summary.population != 0)
    summary.bounds = {-reach[0], -reach[1], reach[0] + reach[2], reach[1] + reach[3]};
  return summary;
}

WorldSummary SharedGrid::sealed_summary() const {
  if (!digest_) {
    Word sum = 0;
    slab_->for_each_row(
        [&](std::uint64_t y, std::span<const Word> row) { sum += row_digest(y, row); });
    digest_ = ranks_.sum(sum);
  }
  WorldSummary sealed = summary();
  sealed.digest = *digest_;
  return sealed;
}

World SharedGrid::gather() const {
  std::string own;
  ranks_.together([&] {
    own = to_text(with_cells({}, slab_->cells()), Format::pbm);
    if (own.size() > std::numeric_limits<int>::max())
      throw Error("the grid is too large for one rank to write; write it as .pbm");
  });
  if (!ranks_.is_root()) Ranks::send(0, own);
  std::vector<std::string> parts{std::move(own)};
  for (int from = 1; ranks_.is_root() && from < ranks_.size(); ++from)
    parts.push_back(Ranks::receive(from).text);
  World cells;
  ranks_.on_root([&] {
    for (std::string& part : parts) cells |= from_text(std::exchange(part, {}));
  });
  return with_cells(setting_, cells_of(cells));
}

}  // namespace lifelab::mpi
