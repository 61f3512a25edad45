// A slow command for a worker that shares no memory with the host. The order holds the request, and
// as much of the editor and the tab as a task may depend on. The worker executes the request again.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "interactive/web/tab.hpp"

namespace lifelab::interactive {

std::string task_order(std::string_view request, const Editor& editor, const Tab& tab);

/// Runs the task to completion, and returns the reply message for this request number.
/// `send` gets the task's progress messages meanwhile.
std::string answer_order(int request, std::string_view order,
                         const std::function<void(const std::string&)>& send);

}  // namespace lifelab::interactive
