// Holds circuits and their machine code to the rule's table and to the reference.
#include <algorithm>

#include "engine/rig.hpp"

namespace lifelab::test {
namespace {

RuleTable table_of(const Rule& rule) { return Transition{rule, false}.table(); }

bool evaluate(const Circuit& circuit, unsigned block) {
  std::vector<unsigned> values;
  for (Signal cell = 0; cell < block_cells; ++cell) values.push_back(block >> cell & 1);
  for (const auto& [table, in] : circuit.gates)
    values.push_back(table >> (4 * values[in[0]] + 2 * values[in[1]] + values[in[2]]) & 1);
  return values[circuit.result] != 0;
}

/// Any of the usual rules, or a table without any symmetry, or one that hardly reads its cells.
Rule any_rule(Dice& dice) {
  if (dice.one_in(2)) return dice.rule();
  const auto cells = static_cast<unsigned>(dice.one_in(2) ? 511 : dice.bits() & dice.bits() & 511);
  RuleTable table;
  for (unsigned block = 1; block < table.size(); ++block)
    table[block] = (block & ~cells) != 0 ? table[block & cells] : dice.one_in(2);
  return Rule::from_table(table);
}

TEST(Circuits, ComputeTheirRules) {
  for_all(30, [](Dice& dice) {
    const RuleTable table = RuleDefinition::of(any_rule(dice)).table;  // some have B0
    const GateSet gates = dice.pick({GateSet::two_inputs, GateSet::three_inputs});
    const Circuit circuit = circuit_for(table, gates, dice.pick({0, 1, 8}));
    for (unsigned block = 0; block < table.size(); ++block)
      ASSERT_EQ(evaluate(circuit, block), table[block]) << block;
    if (gates == GateSet::two_inputs) {
      EXPECT_TRUE(std::ranges::none_of(circuit.gates, [](Gate gate) { return gate.reads(2); }));
    }
  });
}

TEST(Circuits, AreSmallForRulesThatPeopleWrite) {
  for (const char* text : {"B36/S23", "B3678/S34678", "B3/S2-i34q", "B2-a/S12"}) {
    const RuleTable table = table_of(Rule{text});
    EXPECT_LE(circuit_for(table, GateSet::three_inputs, 30).gates.size(), 24) << text;
    EXPECT_LE(circuit_for(table, GateSet::two_inputs, 30).gates.size(), 42) << text;
  }
}

TEST(Circuits, AreCompiledForTheWideVectorsOfX86) {
  for (const Kernel* kernel : available_kernels()) {
    const Program program{table_of(Rule{"B2-a/S12"}), kernel->lanes, 1};
    EXPECT_EQ(program.code.has_value(), kernel->name.starts_with("avx")) << kernel->name;
  }
}

TEST(Circuits, FitTheScratchMemoryEvenForRandomTables) {
  for_all(10, [](Dice& dice) {
    RuleTable table;
    for (unsigned block = 0; block < table.size(); ++block) table[block] = dice.one_in(2);
    for (const int lanes : {4, 8})
      EXPECT_EQ(Program(table, lanes, 1).code.has_value(), can_compile(lanes)) << lanes;
    const Program draft{table, 1, 0};
    for (const Program::Instruction& instruction : draft.instructions)
      ASSERT_LT(instruction.result, scratch_slots * 3 / 4);
  });
}

World run_on(const Kernel& kernel, const World& world, int generations, Engine engine,
             const Tuning& tuning) {
  ThreadPool pool{1};
  Chooser chooser{states_of(world),
                  engine,
                  {world.rule(), world.grid(), kernel, pool, std::uint64_t{1} << 30, tuning}};
  chooser.advance_to(generations, [](const BigInt&) { return true; });
  return with_states(world.with_generation(generations), chooser.cells());
}

TEST(Circuits, StepLikeTheReferenceInEveryLayout) {
  for_all(12, [](Dice& dice) {
    // A row of 7 × 512 cells takes each length of the code for columns.
    const Grid grid = Grid::torus(dice.pick({64, 7 * 256, 7 * 512}), 4);
    const Window all = *grid.window();
    const World soup = random_world(grid.width(), 4, 0.5, dice.bits()).moved(all.x, all.y);
    const World world = soup.with_rule(any_rule(dice)).on(grid);
    const World expected = run(world, 3, {.engine = Engine::reference});
    for (const Kernel* kernel : available_kernels()) {
      for (const Engine engine : {Engine::dense, Engine::tiles, Engine::hashlife}) {
        if (!row_of(engine).runs(world.rule(), grid)) continue;
        ASSERT_EQ(run_on(*kernel, world, 3, engine, {.rule_level = 1}), expected) << kernel->name;
      }
    }
  });
}

TEST(Circuits, MayJustCopyACell) {
  const World soup = random_world(2048, 4, 0.5, 1).moved(-1024, -2).on(Grid::torus(2048, 4));
  for (Signal cell = 0; cell < block_cells; ++cell) {
    RuleTable table;
    for (unsigned block = 0; block < table.size(); ++block) table[block] = (block >> cell & 1) != 0;
    const World world = soup.with_rule(Rule::from_table(table));
    const World expected = run(world, 2, {.engine = Engine::reference});
    for (const Kernel* kernel : available_kernels())
      ASSERT_EQ(run_on(*kernel, world, 2, Engine::dense, {.rule_level = 1}), expected) << cell;
  }
}

TEST(Circuits, TakeOverInTheMiddleOfARun) {
  for (const char* text : {"B34/S126", "B2k3/S2-n34w", "B02e3/S12-a5"}) {
    const World soup = random_world(512, 512, 0.4, 1).moved(-256, -256);
    const World world = soup.with_rule(Rule{text}).on(Grid::torus(512, 512));
    const Kernel& kernel = chosen_kernel();
    KernelRules rules{world.rule(), kernel};
    const Program* const first = rules.at(false).programs[0];
    const World switched = run_on(kernel, world, 501, Engine::dense, {});
    EXPECT_EQ(switched, run_on(kernel, world, 501, Engine::dense, {.rule_level = 0})) << text;
    rules.add_work(1);  // and it gets what that run has made
    if (can_compile(kernel.lanes)) {
      EXPECT_NE(rules.at(false).programs[0], first) << text;
    }
  }
}

}  // namespace
}  // namespace lifelab::test
