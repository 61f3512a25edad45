#include "engine/streamlife/traffic.hpp"

#include <algorithm>

#include "engine/hashlife/transfer.hpp"
#include "engine/streamlife/drift.hpp"

namespace lifelab::streamlife {
namespace {

using hashlife::Id;

/// Examines a few squares of each node.
class TrafficSampler {
 public:
  TrafficSampler(const hashlife::Store& store, const EngineContext& context)
      : store_(store),
        kernel_(context.kernel),
        rules_(context.kernel_rules()),
        order_(hashlife::row_order(context.kernel.lanes)) {}

  bool is_traffic(Id node) {
    constexpr int squares_per_node = 8;
    if (is_square(node)) return false;  // its layers are always stepped together
    Ships ships;
    for (int i = 0; i < squares_per_node; ++i) {
      const LeafQuadrants leaves = store_.quadrants(store_.children(random_square_in(node)));
      ships.add(hashlife::bitmap_of(leaves, order_), kernel_, rules_);
      if (ships.unmixed == 0) return false;
    }
    return (ships.unmixed & ships.seen & ships.seen >> inbound_shift) != 0;
  }

 private:
  [[nodiscard]] bool is_square(Id node) const {
    return std::ranges::any_of(store_.children(node),
                               [](Id child) { return (child & hashlife::leaf_bit) != 0; });
  }

  /// Neither the node nor the result is empty.
  Id random_square_in(Id node) {
    while (!is_square(node)) {
      if (const Id child = store_.children(node)[mix(++draws_) % 4]; child != 0) node = child;
    }
    return node;
  }

  const hashlife::Store& store_;
  const Kernel& kernel_;
  KernelRules rules_;
  hashlife::RowOrder order_;
  Word draws_ = 0;
};

}  // namespace

bool has_much_traffic(std::span<const Id> nodes, const hashlife::Store& store,
                      const EngineContext& context) {
  // A node costs StreamLife about twice as much, so it must save half of them. It also saves some
  // parts of the traffic that are too small to hold both courses.
  constexpr double least_share = 1.0 / 3;
  // Most patterns have no traffic, so give up once the count is this far behind.
  constexpr double hopeless_deficit = 4;
  TrafficSampler sampler{store, context};
  double surplus = 0;
  for (const Id node : nodes) {
    surplus += (sampler.is_traffic(node) ? 1 : 0) - least_share;
    if (surplus <= -hopeless_deficit) return false;
  }
  return surplus > 0;
}

}  // namespace lifelab::streamlife
