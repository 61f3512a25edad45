// Soups and censuses. Their results are the classes of `_records.py`.
#include <lifelab/census.hpp>
#include <lifelab/random.hpp>

#include "bindings.hpp"
#include "long_call.hpp"

namespace lifelab::python {

using Lifespan = Census::Lifespan;
LIFELAB_RECORD(Lifespan, it.soup, it.lifespan);

SoupSize Conversion<SoupSize>::from(nb::handle object) {
  if (nb::isinstance<nb::str>(object)) return SoupSize::parse(from_python<std::string>(object));
  const auto side = from_python<Whole<std::int64_t>>;
  if (is_sequence_of(object, 2)) return {side(object[0]), side(object[1])};
  if (PyIndex_Check(object.ptr()) == 0) refuse(object, "a size such as 32, (64, 32) or '64x32'");
  return {side(object), side(object)};
}

nb::object Conversion<SoupSize>::to(const SoupSize& value) {
  return nb::make_tuple(value.width, value.height);
}

template <>
struct Conversion<Census::Range> {
  static constexpr auto name = const_name("range");
  static nb::object to(const Census::Range& range) {
    return nb::module_::import_("builtins").attr("range")(range.first, range.first + range.soups);
  }
};

template <>
struct Conversion<Census> {
  static constexpr auto name = const_name("lifelab._records.Census");

  static nb::object to(const Census& census) {
    return record("Census", census.soups, census.seed, census.rule, census.objects, census.longest,
                  census.growing, census.unsettled, census.growth, census.symmetry, census.first,
                  census.gaps, census.limit, census.soup_size);
  }

  static Census from(nb::handle object) {
    const auto text = from_python<std::string>;
    Census census{.soups = count(object.attr("soups")),
                  .seed = text(object.attr("seed")),
                  .rule = from_python<Like<Rule>>(object.attr("rule")),
                  .growing = counts(object.attr("growing")),
                  .unsettled = counts(object.attr("unsettled")),
                  .symmetry = text(object.attr("symmetry")),
                  .first = count(object.attr("first")),
                  .soup_size = from_python<SoupSize>(object.attr("soup_size"))};
    for (const nb::handle found : object.attr("objects")) {
      census.objects.push_back({text(found.attr("apgcode")), text(found.attr("name")),
                                count(found.attr("count")), counts(found.attr("samples")),
                                known(found.attr("period")), text(found.attr("speed")),
                                known(found.attr("population"))});
    }
    for (const nb::handle soup : object.attr("longest"))
      census.longest.push_back({count(soup[0]), from_python<Whole<std::int64_t>>(soup[1])});
    for (const nb::handle item : object.attr("growth").attr("items")())
      census.growth[text(item[0])] = counts(item[1]);
    for (const nb::handle gap : object.attr("gaps")) {
      const std::uint64_t first = count(gap.attr("start"));
      census.gaps.push_back({first, count(gap.attr("stop")) - first});
    }
    census.limit = known(object.attr("limit"));
    return census;
  }

  static std::optional<std::int64_t> known(nb::handle number) {
    if (number.is_none()) return std::nullopt;
    return from_python<Whole<std::int64_t>>(number).value;
  }

  static std::uint64_t count(nb::handle number) {
    return from_python<Whole<std::uint64_t>>(number);
  }

  static std::vector<std::uint64_t> counts(nb::handle numbers) {
    std::vector<std::uint64_t> all;
    for (const nb::handle number : numbers) all.push_back(count(number));
    return all;
  }
};

namespace {

Census census_of_world(SteppingCall& call, const Like<World>& world, const BigInt& limit) {
  return call.run([&] { return census(world, limit, call.options, call.control()); });
}

Census census_of_soups(const Typed<const_name("typing.SupportsIndex")>& soups,
                       const std::optional<std::string>& given_seed, const std::string& symmetry,
                       const SoupSize& soup_size, Whole<std::uint64_t> first,
                       const Like<Rule>& rule, Whole<std::int64_t> limit,
                       const std::optional<std::filesystem::path>& checkpoint,
                       Whole<unsigned> threads, const ProgressChoice& progress) {
  // An array can pass for an integer too.
  if (PyIndex_Check(soups.object.ptr()) == 0 || PySequence_Check(soups.object.ptr()) != 0)
    throw nb::next_overload();
  const std::uint64_t count = from_python<Whole<std::uint64_t>>(soups.object);
  if (!given_seed && (checkpoint || first != 0))
    throw Error("`checkpoint` and `first` need a seed, which all parts of a census must share");
  const std::string seed = given_seed ? *given_seed : draw_census_seed();
  LongCall call{progress, "soups"};
  const CensusOptions options{rule,     threads, limit,    checkpoint.value_or(""),
                              symmetry, first,   soup_size};
  return call.run([&] { return census(count, seed, options, call.control()); });
}

Census census_in_file(const std::filesystem::path& path,
                      const std::optional<std::filesystem::path>& rules) {
  const auto folders = rules ? std::vector(1, *rules) : std::vector<std::filesystem::path>{};
  return interruptible(true, [&] { return load_census(path, folders); });
}

}  // namespace

void bind_census(nb::module_& module) {
  module.def(
      "soup", [](const std::string& name) { return soup(name); }, "name"_a,
      R"(Catagolue's soup with this name, which is a seed and a number: 'k_example17'.

It may start with a symmetry and a size, as in 'D8_1/k_example17' or 'C1-32x32/k_example17'.)");
  module.def(
      "census", census_of_soups, "soups"_a, "seed"_a = nb::none(), nb::kw_only(),
      "symmetry"_a = "C1", "soup_size"_a = 16, "first"_a = 0, "rule"_a = "B3/S23",
      "limit"_a = CensusOptions{}.limit, "checkpoint"_a = nb::none(), "threads"_a = 0,
      "progress"_a.none() = false,
      R"(Counts the objects in the ash of `soups` soups, named `seed` and a number from `first` on.

Without a seed, a random one is used and stored in the result. `symmetry` is one of Catagolue's
twenty, such as 'D8_1'. `soup_size` is a side, (width, height) or '64x32'. A soup is abandoned at
generation `limit`. Progress is saved to `checkpoint`, also on Ctrl-C, and resumes from there.
`+` merges results, and `DataFrame(result.objects)` is a table.)");
  def_stepping(module, "census", census_of_world, "generations",
               R"(Runs one pattern until it is stable, and counts the objects in its ash.

Raises ValueError if it grows, or has not settled after `limit` generations.)",
               "world"_a, nb::kw_only(), "limit"_a = default_limit);
  module.def(
      "load_census", census_in_file, "path"_a, nb::kw_only(), "rules"_a = nb::none(),
      R"(Reads the checkpoint of a census of soups, or the JSON that the command has written for one.

`rules` is a folder with .rule files. Raises OSError or ValueError.)");
  module.def("_object_with_code", &ObjectCount::of, "apgcode"_a, "rule"_a);
  module.def(
      "_add_censuses", [](const Census& a, const Census& b) { return a + b; }, "a"_a, "b"_a);
}

}  // namespace lifelab::python
