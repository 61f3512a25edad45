#pragma once

#include "interactive/web/commands.hpp"

namespace lifelab::interactive {

/// Makes the file that the request asks for: of the world, its selection, or what the tab shows.
BackgroundTask download(Context& context);

/// Replies at once with a pattern file of at most `mostBytes`: of the world, or of its run's start.
void snapshot(Context& context);

/// Gives `reply` what the site stores of a run: a label, and as the payload its start in macrocell,
/// or nothing if that is too large.
void fill_for_keeping(Reply& reply, const Playback& playback, const Origin& origin);
/// Replies with that. From now on the host also sends it unasked, for a world that is replaced
/// before the page has had its last edit.
void keep(Context& context);

}  // namespace lifelab::interactive
