#pragma once

#include <functional>
#include <map>
#include <stop_token>

#include "interactive/web/messages.hpp"
#include "interactive/web/request.hpp"

namespace lifelab::interactive {

/// Slow work for one request, such as an analysis or a download. It fills in that request's reply,
/// and other requests are served meanwhile.
using BackgroundTask = std::function<void(Reply&, const std::stop_token&)>;

/// What a command acts on.
struct Context {
  const Request& request;
  Editor& editor;
  Tab& tab;
  std::map<TabId, Tab>& tabs;
  Reply& reply;
  BackgroundTask task{};  ///< set by a slow command, which then replies when the task has ended
};

/// Runs the request's `command`. If it throws `Error`, no cell has changed.
void execute(Context& context);

// The larger commands have files of their own.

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

/// Searches the world for the pattern in the payload, given by name or as text. The reply's payload
/// is a line with the number of matches, and then one with the x, y, width and height of each that
/// is shown.
BackgroundTask find_matches(Context& context);

/// Goes back by the request's `generations`. The reply's payload is RLE, or empty if there is none.
BackgroundTask find_predecessor(Context& context);

/// Runs the search that the request describes, under the world's rule. It takes half of the
/// editor's threads and memory. Each progress message is a `SearchReport` of page/types.d.ts.
BackgroundTask search_for_patterns(Context& context);
/// Adds the pattern in the payload at `x` and `y`, if `run` and `generation` are still those of the
/// search's reply.
void add_completion(Context& context);

/// Opens what a link to the site describes. The request has the link's fields as strings, exactly
/// as docs/site.md lists them, and the pattern as its payload. If one is invalid, nothing changes.
///
/// The page adds these: `isFile` if the payload is a file's bytes and not typed text;
/// `checkpointAt`, for a stored world, the payload offset of a second file with a later generation;
/// `isFirst` to clear the undo history; and `isEdited` and `isDemo` for its `Origin`.
void open_link(Context& context);

/// Random cells with the rule and grid of `model`, at a density that stays alive under that rule.
World random_soup(const World& model, std::uint64_t seed);

/// All of `patterns()` as JSON, each a `Listed` of page/types.d.ts.
/// The user's files come without cells, since there may be thousands.
std::string gallery_json(const WarningHandler& on_warning);
/// The cells of one of those files. The list is empty if the file is large or broken.
std::string preview_json(std::string_view name);

}  // namespace lifelab::interactive
