#pragma once

#include <map>

#include "interactive/web/background_tasks.hpp"
#include "interactive/web/request.hpp"

namespace lifelab::interactive {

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

}  // namespace lifelab::interactive
