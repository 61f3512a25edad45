#include "engine/gpu/program.hpp"

#include <deque>
#include <functional>
#include <mutex>

#include <fmt/core.h>

#include "engine/dense/dense.hpp"
#include "engine/gpu/device_boards.hpp"
#include "engine/gpu/life_circuit.hpp"
#include "kernel/circuit/listing.hpp"
#include "support/text.hpp"

namespace lifelab::gpu {
namespace {

constexpr std::string_view kernels =
#include "embedded/kernels.cl.inc"
    ;

constexpr int circuit_effort = 250;
constexpr std::size_t programs_remembered = 8;

/// The statement that computes value number `n`.
std::string statement_for(const Operation& operation, std::size_t n) {
  using enum Operation::Kind;
  const auto [a, b, c] = operation.gate.inputs;
  if (operation.kind == store) return fmt::format("next.s{} = v{}", operation.index, a);
  if (operation.kind == load)
    return fmt::format("uint v{} = row{}.s{}", n, operation.row, operation.index);
  if (operation.kind == shift)
    return fmt::format("uint v{} = v{} {} 1", n, a, operation.index > 0 ? ">>" : "<<");
  for (const auto& [table, sign] :
       {std::pair{Gate::a_and_b, "&"}, std::pair{Gate::a_or_b, "|"}, std::pair{Gate::a_xor_b, "^"},
        std::pair{Gate::a_not_b, "&~"}}) {
    if (operation.gate.table == table) return fmt::format("uint v{} = v{} {} v{}", n, a, sign, b);
  }
  return fmt::format("uint v{0}; GATE(v{0}, {1}, v{2}, v{3}, v{4})", n, operation.gate.table, a, b,
                     c);
}

/// The parameters and body of a function that steps the middle one of three rows.
std::string function_for(const RuleTable& table, const Device& device) {
  const GateSet gates = device.is_nvidia ? GateSet::three_inputs : GateSet::two_inputs;
  std::array circuits{life_circuit(gates, true), life_circuit(gates, false)};
  if (table != Transition{Rule{}, false}.table())
    circuits.fill(circuit_for(table, gates, circuit_effort));
  const Listing listing = list_interleaved(circuits);
  std::string text = "(uint4 row0, uint4 row1, uint4 row2) {\n  uint4 next;\n";
  for (std::size_t n = 0; n < listing.size(); ++n)
    text += fmt::format("  {};\n", statement_for(listing[n], n));
  return text + "  return next;\n}\n";
}

using Tables = std::array<RuleTable, 2>;  // for even and odd generations

Program compile(const Tables& tables, const Device& device) {
  const std::string even = function_for(tables[0], device);
  const std::string source = fmt::format(
      "#define STAGES {0}\n#define MARGIN {0}\n#define STRIP {1}\n{2}"
      "__attribute__((always_inline)) uint4 next_even{3}"
      "__attribute__((always_inline)) uint4 next_odd{4}",
      stages, strip_width, kernels, even,
      tables[0] == tables[1] ? even : function_for(tables[1], device));
  const char* text = source.c_str();
  Program program = create("clCreateProgramWithSource", LIFELAB_CL(clCreateProgramWithSource),
                           LIFELAB_CL(clReleaseProgram), device.context.get(), 1, &text, nullptr);
  const cl_int status =
      LIFELAB_CL(clBuildProgram)(program.get(), 1, &device.id, "-w", nullptr, nullptr);
  if (status == CL_SUCCESS) return program;
  const std::string log = text_from(std::bind_front(
      LIFELAB_CL(clGetProgramBuildInfo), program.get(), device.id, CL_PROGRAM_BUILD_LOG));
  throw Error(fmt::format("the driver of {} cannot compile the gpu engine (OpenCL error {}): {}",
                          device.name, status, printable(log.substr(0, 500))));
}

/// Steps a soup of two strips on the device and on the processor. The first generation is compared
/// too, since some rules soon kill any soup.
bool agrees_with_dense(const Program& program, const EngineContext& settings, const Grid& grid) {
  const EngineContext context{settings.rule, grid, settings.kernel, settings.pool, 1 << 30};
  std::vector<Word> soup(2 * grid.height());
  for (std::size_t i = 0; i < soup.size(); ++i)
    soup[i] = mix(i) & low_bits(i % 2 == 0 ? 64 : static_cast<int>(grid.width()) - 64);
  DeviceBoards device{program, context, 1};
  device.upload(soup);
  DenseEngine processor{cells_of_rows(soup, grid), context};
  for (const int generation : {1, 2 * stages + 2}) {
    device.advance_to(generation, [](const BigInt&) { return true; });
    processor.advance_to(generation, [](const BigInt&) { return true; });
    if (device.download() != rows_of(processor.cells(), grid) ||
        device.population() != processor.population() || device.bounds() != processor.bounds())
      return false;
  }
  return true;
}

}  // namespace

Program program_for(const EngineContext& context) {
  // Never destroyed, like the device.
  static auto& mutex = *new std::mutex;
  static auto& recent = *new std::deque<std::pair<Tables, Program>>;
  const std::scoped_lock lock{mutex};
  const Tables tables{Transition{context.rule, false}.table(),
                      Transition{context.rule, true}.table()};
  for (const auto& [known, program] : recent) {
    if (known == tables) return program;
  }
  const Device& device = Device::chosen();
  Program program = compile(tables, device);
  for (const Grid& grid : {Grid::torus(strip_width + 5, 19), Grid::box(strip_width + 5, 19)}) {
    if (agrees_with_dense(program, context, grid)) continue;
    throw Error(fmt::format(
        "{} failed the gpu engine's self-test: it computes wrong cells; update its driver, or "
        "choose another engine",
        device.name));
  }
  recent.emplace_front(tables, program);
  if (recent.size() > programs_remembered) recent.pop_back();
  return program;
}

}  // namespace lifelab::gpu
