// The bit-sliced step. It is written once, in steps.cpp, and compiled for each instruction set;
// a `Kernel` is one of those builds. The engines own the memory, which the `*_layout.hpp` files
// describe, and say what to step.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace lifelab {

struct ArenaCells;
struct BlockPass;
struct GroupCells;
struct GroupRules;
struct KernelRule;
struct LeafCells;
struct PlaneChanges;
struct PlaneStep;
struct RangeChanges;
struct RangePatch;
struct RangeProgram;
struct Sweep;

using LeafQuadrants = std::array<const LeafCells*, 4>;

struct Kernel {
  std::string_view name;
  int lanes;  ///< words in a vector

  void (*sweep)(const Sweep& sweep, const KernelRule& rule);
  /// One generation, from the one in buffer `source`.
  void (*step_blocks)(BlockPass& pass, unsigned source, const KernelRule& rule);
  /// Steps 32×32 cells in place. Each generation invalidates one more cell at every edge.
  void (*step_tile_rows)(std::array<std::uint32_t, 32>& rows, int generations,
                         const KernelRule& rule);
  /// The centre of four leaves after at most 16 generations.
  void (*step_leaves)(const LeafQuadrants& leaves, int generations, const KernelRule& rule,
                      LeafCells& centre);
  /// Runs rounds of two generations, and returns how many. It stops early if all blocks sleep or
  /// the arena is overrun.
  int (*step_arena)(ArenaCells& arena, int rounds, const KernelRule& rule);
  PlaneChanges (*step_planes)(const PlaneStep& step, const KernelRule& rule);
  RangeChanges (*step_range)(const RangePatch& patch, const RangeProgram& program);
  /// One generation. As in a `Sweep`, each row is written one higher.
  void (*step_group)(const GroupCells& group, const GroupRules& rules);
  /// Writes the number of live cells of each board. Given `before`, which has a vector for each
  /// cell, it counts the cells that differ from those instead, and then updates them.
  void (*count_group)(const GroupCells& group, std::uint64_t* before, std::int32_t* counts);
};

}  // namespace lifelab
