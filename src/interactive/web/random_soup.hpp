#pragma once

#include <cstdint>

#include <lifelab/world.hpp>

namespace lifelab::interactive {

/// Random cells with the rule and grid of `model`, at a density that stays alive under that rule.
World random_soup(const World& model, std::uint64_t seed);

}  // namespace lifelab::interactive
