#pragma once

#include <unordered_set>

#include "engine/pass_engine.hpp"
#include "world/rule/rule_definition.hpp"

namespace lifelab {

/// A direct statement of the rules. Every other engine is tested against it.
class ReferenceEngine final : public PassEngine {
 public:
  ReferenceEngine(const Quadtree& cells, const EngineContext& context);

  [[nodiscard]] Quadtree cells() override;
  [[nodiscard]] BigInt population() override { return live_.size(); }
  [[nodiscard]] double bytes() const override;

 private:
  Pass pass(int most) override;

  Transition even_;
  Transition odd_;
  std::unordered_set<Cell> live_;
};

extern const EngineTraits reference_traits;
/// For rules with more than two states or a longer range.
extern const EngineTraits general_reference_traits;

}  // namespace lifelab
