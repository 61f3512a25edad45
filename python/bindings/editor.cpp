// The editor's `Host`, for the notebook widget. lifelab/_widget.py relays its messages.
#include "bindings.hpp"
#include "interactive/web/host.hpp"
#include "interactive/web/page_files.hpp"
#include "long_call.hpp"

namespace lifelab::python {
namespace {

using interactive::Host;
using interactive::TabId;

Typed<const_name("list[tuple[int, bytes]]")> next_messages(Host& host) {
  nb::list messages;
  for (const auto& [tab, bytes] : LongCall{}.run([&] { return host.next_messages(); }))
    messages.append(nb::make_tuple(tab, nb::bytes{bytes.data(), bytes.size()}));
  return {messages};
}

std::map<std::string, std::string> page_files() {
  std::map<std::string, std::string> files;
  for (const auto& [name, text] : interactive::page_files()) files.emplace(name, text);
  return files;
}

}  // namespace

void bind_editor(nb::module_& module) {
  nb::class_<Host>(module, "_Host", nb::is_final())
      .def(
          "__init__",
          [](Host* self, const Like<World>& world) {
            new (self) Host{world, {}};
          },
          "world"_a)
      .def(
          "receive",
          [](Host& self, Whole<TabId> tab, const nb::bytes& message) {
            const std::string_view bytes{message.c_str(), message.size()};
            LongCall{}.run([&] { self.receive(tab, bytes); });
          },
          "tab"_a, "message"_a)
      .def(
          "forget", [](Host& self, Whole<TabId> tab) { self.forget(tab); }, "tab"_a)
      .def(
          "open", [](Host& self, const Like<World>& world) { self.open(world); }, "world"_a)
      .def("world", &Host::world)
      .def("pause", &Host::pause)
      .def("close", &Host::close)
      .def("next_messages", next_messages)
      .def_static("page_files", page_files);
}

}  // namespace lifelab::python
