#pragma once

#include "interactive/web/commands.hpp"

namespace lifelab::interactive {

/// Makes the file that the request asks for: of the world, its selection, or what the tab shows.
BackgroundTask download(Context& context);

/// Replies at once with a pattern file of at most `mostBytes`: of the world, or of its run's start.
void snapshot(Context& context);

/// Fills `reply` with what the site stores for a run: a label, and a payload with its start as
/// macrocell, or no payload if that is too large.
void fill_for_keeping(Reply& reply, const Playback& playback, const Origin& origin);
/// Replies with that data. From then on the host also sends it unprompted, when a world is replaced
/// before the page has received its last edit.
void keep(Context& context);

}  // namespace lifelab::interactive
