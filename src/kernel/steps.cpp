// Compiled once for each instruction set. LIFELAB_BUILD is its name, and LIFELAB_LANES the number
// of words in a vector. Flattening inlines everything. That keeps the cells in registers, and
// leaves no copy of a shared inline function with this build's instructions.
#include "kernel/arena.hpp"
#include "kernel/blocks.hpp"
#include "kernel/builds.hpp"
#include "kernel/group.hpp"
#include "kernel/leaves.hpp"
#include "kernel/planes.hpp"
#include "kernel/range.hpp"
#include "kernel/sweep.hpp"
#include "support/platform/compiler.hpp"

namespace lifelab::LIFELAB_BUILD {
namespace {

LIFELAB_FLATTEN void sweep(const Sweep& band, const KernelRule& rule) {
  with_logic(rule, [&](const auto& logic_at) { sweep_band(band, logic_at); });
}

LIFELAB_FLATTEN void step_blocks(BlockPass& pass, unsigned source, const KernelRule& rule) {
  with_logic(rule, [&](const auto& logic_at) {
    BlockStepper stepper{pass};
    source == 0 ? stepper.step_from_even(logic_at(0)) : stepper.step_from_odd(logic_at(0));
    pass = stepper.pass();
  });
}

LIFELAB_FLATTEN void step_tile_rows(std::array<std::uint32_t, 32>& cells, int generations,
                                    const KernelRule& rule) {
  Square<32> square;
  std::memcpy(&square, cells.data(), sizeof square);
  with_logic(rule, [&](const auto& logic_at) { step(square, generations, logic_at); });
  std::memcpy(cells.data(), &square, sizeof square);
}

LIFELAB_FLATTEN void step_leaves(const LeafQuadrants& leaves, int generations,
                                 const KernelRule& rule, LeafCells& centre) {
  with_logic(rule, [&](const auto& logic_at) {
    Square<64> square = square_of(leaves);
    step(square, generations, logic_at);
    take_centre(square, centre);
  });
}

LIFELAB_FLATTEN int step_arena(ArenaCells& arena, int rounds, const KernelRule& rule) {
  int made = 0;
  with_logic(rule, [&](const auto& logic_at) { made = step_rounds(arena, rounds, logic_at); });
  return made;
}

LIFELAB_FLATTEN PlaneChanges step_planes(const PlaneStep& step, const KernelRule& rule) {
  PlaneVectors live;
  with_logic(rule, [&](const auto& logic_at) { find_live({step.around}, logic_at(0), live); });
  return step.last_digits != 0 ? age_planes<1>(step, live) : mark_planes(step, live);
}

LIFELAB_FLATTEN RangeChanges step_range(const RangePatch& patch, const RangeProgram& program) {
  if (program.phases == 1) return PatchStepper<Bytes>{patch, program}.step();
  if (program.phases == 2) return PatchStepper<Shorts>{patch, program}.step();
  return PatchStepper<Longs>{patch, program}.step();
}

LIFELAB_FLATTEN void step_group(const GroupCells& group, const GroupRules& rules) {
  for (std::int64_t y = 0; y < group.height; ++y) {
    Word* const* const rows = group.rows + y;
    if (rules.terms == GroupRules::life_like_terms) {
      step_row<false>(rows, group.width + 2, LifeLikeRules{rules.coefficients});
    } else {
      step_by_tables({rows[0], rows[1], rows[2], group.width + 2}, rules.coefficients);
    }
  }
}

LIFELAB_FLATTEN void count_group(const GroupCells& group, Word* before, std::int32_t* counts) {
  if (before == nullptr) return count_each_board(group, counts, [](Vector cells) { return cells; });
  count_each_board(group, counts, [&](Vector cells) {
    const Vector changed = cells ^ load(before, 0);
    store(std::exchange(before, before + lanes), 0, cells);
    return changed;
  });
}

}  // namespace

constinit const Kernel kernel{LIFELAB_BUILD_NAME, lanes,       sweep,      step_blocks,
                              step_tile_rows,     step_leaves, step_arena, step_planes,
                              step_range,         step_group,  count_group};

}  // namespace lifelab::LIFELAB_BUILD
