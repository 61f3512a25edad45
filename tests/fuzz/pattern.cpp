// Any bytes are a pattern or a one-line error, and a pattern survives being written and read.
#include <cstdlib>

#include <lifelab/lifelab.hpp>

#include "support/text.hpp"
#include "target.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace lifelab;
  const auto check_message = [](const std::string& message) {
    if (message != printable(message)) std::abort();
  };
  World world;
  try {
    world =
        from_text({reinterpret_cast<const char*>(data), size}, {}, {.on_warning = check_message});
  } catch (const Error& error) {
    check_message(error.what());
    return 0;
  }
  const Window bounds = world.bounds().value_or(Window{});
  if (world.population() > 10'000 || bounds.width + bounds.height > BigInt{1} << 60) return 0;
  for (const Format format : {Format::rle, Format::macrocell}) {
    const World back = from_text(to_text(world, format));
    if (back != world || back.generation() != world.generation()) std::abort();
  }
  return 0;
}
