// Gives registers to a listing's values, and encodes it for AVX2 or AVX-512. The functions follow
// the System V convention on every system, which passes vectors in registers and lets a function
// use all of them. They use no stack: values that do not fit go to scratch memory.
#include <xbyak/xbyak.h>

#include <algorithm>
#include <utility>

#include "kernel/circuit/listing.hpp"
#include "kernel/circuit/program.hpp"

namespace lifelab {
namespace {

using Kind = Operation::Kind;

/// The same gate with inputs 0 and `other` swapped.
Gate with_first(const Gate& gate, int other) {
  Gate swapped{0, gate.inputs};
  std::swap(swapped.inputs[0], swapped.inputs[other]);
  const unsigned bits = 4 | 4 >> other;
  for (unsigned row = 0; row < 8; ++row) {
    const bool are_equal = (row & bits) == 0 || (row & bits) == bits;
    swapped.table |= (gate.table >> (are_equal ? row : row ^ bits) & 1) << row;
  }
  return swapped;
}

class FunctionWriter {
 public:
  FunctionWriter(Xbyak::CodeGenerator& code, const Listing& listing, int lanes)
      : code_(code), listing_(listing), lanes_(lanes), values_(listing.size()), held_(4 * lanes) {
    for (std::size_t i = listing.size(); i-- > 0;) {
      if (listing[i].kind == Kind::argument) hold(values_[i], listing[i].index);
      if (!listing[i].has_inputs()) continue;
      for (const Signal input : listing[i].gate.inputs) values_[input].reads.push_back(i);
    }
    for (now_ = 0; now_ < listing.size(); ++now_) {
      if (listing[now_].kind == Kind::load) fetch(static_cast<Signal>(now_));
      if (listing[now_].has_inputs()) write(listing[now_]);
    }
    code.ret();
  }

  [[nodiscard]] int spills() const { return spills_; }

 private:
  struct Value {
    int reg = -1;
    int spill = -1;
    std::vector<std::size_t> reads;  // those still to come, the next one last
  };

  [[nodiscard]] Xbyak::Ymm vector(int reg) const {
    return Xbyak::Ymm{reg, lanes_ == 8 ? Xbyak::Operand::ZMM : Xbyak::Operand::YMM, 64 * lanes_};
  }
  /// Pointer 0 is the scratch memory, and the rows follow.
  [[nodiscard]] Xbyak::Address memory(int pointer, int index) const {
    const std::array pointers{code_.rdi, code_.rsi, code_.rdx, code_.rcx};
    return code_.ptr[pointers[pointer] + 8 * lanes_ * index];
  }
  void hold(Value& value, int reg) {
    value.reg = reg;
    held_[reg] = &value;
  }

  /// A register without a value that is still needed. Failing that, it evicts the value whose next
  /// read is furthest away.
  int take_register() {
    const auto next_read = [](const Value* value) {
      return value == nullptr || value->reads.empty() ? SIZE_MAX : value->reads.back();
    };
    const auto reg =
        static_cast<int>(std::ranges::max_element(held_, {}, next_read) - held_.begin());
    if (Value* old = std::exchange(held_[reg], nullptr)) {
      const Operation& source = listing_[old - values_.data()];
      // Row 0 gets overwritten, but the others can be loaded again.
      if (!old->reads.empty() && old->spill < 0 && (source.kind != Kind::load || source.row == 0))
        code_.vmovups(memory(0, old->spill = spills_++), vector(reg));
      old->reg = -1;
    }
    return reg;
  }

  Xbyak::Ymm fetch(Signal signal) {
    Value& value = values_[signal];
    if (value.reg < 0) {
      hold(value, take_register());
      const Operation& load = listing_[signal];
      code_.vmovups(vector(value.reg),
                    value.spill >= 0 ? memory(0, value.spill) : memory(1 + load.row, load.index));
    }
    return vector(value.reg);
  }

  /// Fetching one input never evicts another, since their next read is the nearest possible.
  void write(const Operation& operation) {
    Gate gate = operation.gate;
    const auto is_last_read = [&](Signal input) { return values_[input].reads.front() == now_; };
    const bool has_three_inputs = gate.reads(2);
    // That instruction overwrites its first input, so put one there that is not needed again.
    if (has_three_inputs && !is_last_read(gate.inputs[0]))
      gate = with_first(gate, is_last_read(gate.inputs[1]) ? 1 : 2);
    const Xbyak::Ymm a = fetch(gate.inputs[0]);
    const Xbyak::Ymm b = fetch(gate.inputs[1]);
    const Xbyak::Ymm c = fetch(gate.inputs[2]);
    const bool is_in_place = is_last_read(gate.inputs[0]);
    const int reg = is_in_place ? a.getIdx() : take_register();
    for (const Signal input : gate.inputs) values_[input].reads.pop_back();
    hold(values_[now_], reg);
    const Xbyak::Ymm out = vector(reg);

    if (operation.kind == Kind::store) return code_.vmovups(memory(1, operation.index), a);
    if (operation.kind == Kind::result) return code_.vmovaps(vector(0), a);
    if (operation.kind == Kind::shift)
      return operation.index < 0 ? code_.vpaddq(out, a, a) : code_.vpsrlq(out, a, 1);
    if (has_three_inputs) {
      if (!is_in_place) code_.vmovaps(out, a);
      return code_.vpternlogq(out, b, c, gate.table);
    }
    const bool is_wide = lanes_ == 8;
    switch (gate.table) {
      case Gate::always:
        return is_wide ? code_.vpternlogq(out, a, a, Gate::always) : code_.vpcmpeqd(out, a, a);
      case Gate::a_and_b:
        return is_wide ? code_.vpandq(out, a, b) : code_.vpand(out, a, b);
      case Gate::a_or_b:
        return is_wide ? code_.vporq(out, a, b) : code_.vpor(out, a, b);
      case Gate::a_xor_b:
        return is_wide ? code_.vpxorq(out, a, b) : code_.vpxor(out, a, b);
      default:
        return is_wide ? code_.vpandnq(out, b, a) : code_.vpandn(out, b, a);
    }
  }

  Xbyak::CodeGenerator& code_;
  const Listing& listing_;
  int lanes_;
  std::vector<Value> values_;
  std::vector<Value*> held_;  // by register
  std::size_t now_ = 0;
  int spills_ = 0;
};

}  // namespace

bool can_compile(int lanes) { return lanes >= 4; }

std::optional<MachineCode> compile(const Circuit& circuit, int lanes) try {
  // The functions hold 16 copies of the circuit. An operation takes about 80 bytes if all its
  // inputs are spilled, and usually a tenth of that. Xbyak throws rather than write past the end.
  const std::size_t bytes = ((1 << MachineCode::scales) + 1) * (circuit.gates.size() + 16) * 80;
  // Whole pages are protected, and on Windows they come from the heap, so none may be shared.
  constexpr std::size_t page = 4096;
  // The memory is never writable and executable at once.
  const auto code =
      std::make_shared<Xbyak::CodeGenerator>((bytes / page + 1) * page, Xbyak::DontSetProtectRWE);
  MachineCode result{.memory = code};
  int spills = 0;
  const auto write = [&](const Listing& listing) {
    code->nop(8);  // UBSan reads the bytes before a function that is called through a pointer
    code->align(64);
    const void* start = code->getCurr();
    spills = std::max(spills, FunctionWriter{*code, listing, lanes}.spills());
    return start;
  };
  result.step_rows = write(list_rows(circuit));
  for (int n = 0; n < MachineCode::scales; ++n)
    result.step_columns[n] = write(list_columns(circuit, 1 << n));
  if (spills > scratch_slots * vectors_per_slot(lanes)) return std::nullopt;
  code->setProtectModeRE();
  return result;
} catch (const Xbyak::Error&) {
  return std::nullopt;  // Linux refuses to make the memory executable, and macOS to allocate it
}

}  // namespace lifelab
