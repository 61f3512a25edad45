#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "analysis/context.hpp"

namespace lifelab {

/// Recognises a run that a replicator keeps irregular. Its copies are born and annihilate each
/// other by the hundred, so the population swings widely and follows no period. Ash and regular
/// growth last forever once they begin. So if the world is still like that after generation `end`,
/// no look before then can find either, and HashLife gets there far sooner without the looks.
///
/// This is a test of populations, not a proof: a pattern that swings by an eighth and by over 1,000
/// cells with a long period would pass it. In HighLife, about one soup in 200 leaves a replicator.
class ReplicatorWatch {
 public:
  ReplicatorWatch(BigInt end, const AnalysisContext& context)
      : end_(std::move(end)), context_(context) {}

  /// Whether `world` is irregular after `end`. It runs ahead only once, and only if the
  /// `populations` of its next few generations already swing.
  bool sees_no_end(const World& world, const std::vector<std::int64_t>& populations);

 private:
  [[nodiscard]] bool is_irregular_after_end(const World& world, std::int64_t early_peak) const;

  BigInt end_;
  const AnalysisContext& context_;
  bool has_run_ahead_ = false;
};

}  // namespace lifelab
