#pragma once

#include <limits>
#include <utility>

#include "kernel/circuit/truth.hpp"

namespace lifelab {

/// A circuit under construction, with the truth table of each signal. It also has gates that the
/// result does not use, which cost nothing until it does.
///
/// Every gate gives 0 if all its inputs are 0. So no inverters are needed.
class Network {
 public:
  /// Drafts a circuit (draft.cpp). `knows_shapes` offers it signals that tell apart most
  /// arrangements of the same number of neighbors. They help if the rule has many letters.
  Network(const Truth& rule, GateSet gates, bool knows_shapes);

  /// Tries to replace one gate with another that gives the same result (rewire.cpp).
  void rewire();

  /// Ten for each instruction, without the sums of the block's columns.
  [[nodiscard]] int cost() const { return cost_; }
  [[nodiscard]] Circuit circuit() const;

 private:
  struct Node {
    Gate gate{};  // inputs that it ignores are 0
    Truth value{};
    int readers = 0;  // among the gates in use
  };
  /// A goal split by the values of two signals.
  struct Cases {
    Signal a;
    Signal b;
    std::array<Goal, 4> goals;
  };
  /// The best replacement so far.
  struct Offer {
    Gate gate{};
    double score = std::numeric_limits<double>::infinity();
  };

  Signal add(const Gate& gate);
  [[nodiscard]] Truth value_of(const Gate& gate) const;
  [[nodiscard]] Cases cases_of(const Goal& goal, Signal a, Signal b) const;
  /// The cheapest gate that meets the goal, given that these three inputs determine it.
  Gate gate_for(const Cases& cases, Signal c);
  /// Adds `change` to the readers of a gate's inputs. Returns the cost of the gate, and of all the
  /// gates that thereby come into use or go out of it.
  int count_readers(const Gate& gate, int change);
  /// From 0 to `limit` - 1.
  std::size_t random(std::size_t limit) { return (mix(seed_++) >> 32) * limit >> 32; }

  std::pair<Signal, Signal> add_up(Signal a, Signal b, Signal c);
  void add_features(bool knows_shapes);
  Signal draft(const Goal& goal);

  Goal take_out(Signal signal);
  Signal random_input(const Gate& gate);
  void offer(const Gate& gate, Offer& best);
  void offer_all(const Cases& cases, Offer& best);
  void put_back(Signal signal, const Gate& gate);

  GateSet gates_;
  std::array<int, 256> costs_{};  // by table
  std::vector<Node> nodes_;
  std::vector<Signal> order_;  // each after its inputs
  std::vector<Signal> free_;   // nodes that are not in `order_`
  /// Earlier signals are the cells and the sums of columns. Neighboring blocks share those sums, so
  /// they are never rewired.
  Signal first_movable_ = 0;
  Signal result_ = 0;
  int cost_ = 0;
  Word seed_ = 0;

  // While a gate is taken out: the gates that depend on it, and their values if it were inverted.
  std::vector<Signal> dependents_;
  std::vector<Truth> if_inverted_;
  std::vector<char> depends_;
};

/// How a gate is best made from those of two inputs: `last` applied to the two smaller tables.
struct Recipe {
  int gates = 99;
  std::uint8_t last = 0;
  std::array<std::uint8_t, 2> parts{};
};
const Recipe& recipe_for(std::uint8_t table);

}  // namespace lifelab
