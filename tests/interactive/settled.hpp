#pragma once

#include <chrono>
#include <thread>

#include "interactive/player.hpp"
#include "testing/helpers.hpp"

namespace lifelab::test {

inline void nothing() {}

using namespace interactive;

/// The playback as soon as `holds` of it. The patience only keeps a fault from hanging the tests.
template <typename Condition>
Playback once(const Player& player, Condition holds) {
  for (int naps = 0; naps < 60'000; ++naps) {
    if (Playback now = player.playback(); holds(now)) return now;
    std::this_thread::sleep_for(std::chrono::milliseconds{1});
  }
  ADD_FAILURE() << "the player never got there";
  return player.playback();
}

inline Playback settled(const Player& player) {
  return once(player, [](const Playback& now) { return !now.is_playing && !now.target; });
}

}  // namespace lifelab::test
