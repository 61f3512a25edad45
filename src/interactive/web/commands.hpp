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

/// Does what the request's `command` names. Throws `Error`, and has then changed no cell.
void execute(Context& context);

}  // namespace lifelab::interactive
