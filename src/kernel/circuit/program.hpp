#pragma once

#include <memory>
#include <optional>

#include "kernel/circuit/circuit.hpp"

namespace lifelab {

/// A program's scratch memory is on the stack, because a step that failed to allocate it would
/// leave the cells between two generations. Random tables, which are the worst, need half of this.
inline constexpr int scratch_slots = 128;
constexpr int vectors_per_slot(int lanes) { return lanes == 8 ? 4 : 8; }

/// A circuit as functions for one vector width. interpreter.hpp has their types.
struct MachineCode {
  /// Steps one vector of rows, in which the cells of a row are adjacent bits.
  const void* step_rows = nullptr;
  /// Element n steps 2^n adjacent vectors of an interleaved row.
  static constexpr int scales = 4;
  std::array<const void*, scales> step_columns{};
  std::shared_ptr<const void> memory;
};

/// Whether this build generates code for vectors of this many words.
bool can_compile(int lanes);
/// For 4 lanes (AVX2) the gates must have two inputs. Returns nothing if the system forbids
/// generated code, or if that code would need too much scratch memory.
std::optional<MachineCode> compile(const Circuit& circuit, int lanes);

/// A circuit in the form that a kernel runs.
struct Program {
  /// `effort` is as for `circuit_for`. Without any, it is not worth generating code either.
  Program(const RuleTable& table, int lanes, int effort);

  std::optional<MachineCode> code;

  /// Without code, these are interpreted. Their signals are slots, which start with the nine cells
  /// and are reused after the last read, so that they stay in the L1 cache.
  struct Instruction {
    std::uint8_t table;
    Signal a;
    Signal b;
    Signal result;
  };
  std::vector<Instruction> instructions;
  Signal result = 0;

  /// The approximate time for a generation, relative to Life.
  double cost = 0;
};

}  // namespace lifelab
