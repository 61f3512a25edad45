#include "format/seal.hpp"

#include "support/big_math.hpp"
#include "support/text.hpp"
#include "world/topology.hpp"

namespace lifelab {
namespace {

// Stored checkpoints depend on the label and on all hashes, bit for bit.
constexpr std::string_view seal_label = "lifelab checkpoint ";

Word outline_hash(const WorldSummary& summary) {
  const Window bounds = summary.bounds.value_or(Window{});
  return hash_of(
      fmt::format("{} {} {} {} {} {} {}",
                  summary.setting.rule().to_text() + Topology::suffix(summary.setting.grid()),
                  summary.setting.generation(), summary.population, bounds.x, bounds.y,
                  bounds.width, bounds.height));
}

std::optional<Seal> seal_in(std::string_view comment) {
  const auto words = words_of(consume(comment, seal_label) ? comment : "");
  const auto version = words.size() == 3 ? parse_number<int>(words[0]) : std::nullopt;
  if (!version) return std::nullopt;
  return Seal{*version, std::string{words[1]}, std::string{words[2]}};
}

}  // namespace

std::string WorldSummary::hash() const {
  return fmt::format("{:016x}", mix(digest) ^ outline_hash(*this));
}

std::optional<Seal> Seal::in(const Info& info) {
  return info.comments.empty() ? std::nullopt : seal_in(info.comments.back());
}

std::string Seal::to_comment() const {
  return fmt::format("{}{} {} {}", seal_label, version, start, hash);
}

bool Seal::matches(const WorldSummary& summary) const {
  // Version 1 did not cover the cells.
  return hash == (version == 1 ? fmt::format("{:016x}", outline_hash(summary)) : summary.hash());
}

void Seal::check(const WorldSummary& summary, const std::string& file,
                 const WarningHandler& on_warning, bool looks_cut) const {
  if (version > latest_version || matches(summary)) return;
  if (version == latest_version || looks_cut) {
    throw ParseError(file, 0, 0,
                     "the checkpoint does not match its seal, so it is damaged or cut short; if it "
                     "was changed on purpose, remove its last comment");
  }
  if (on_warning) {
    on_warning(at_line(file, 0, 0,
                       "the file does not match its checkpoint seal, so it was made from a "
                       "checkpoint or is a damaged one"));
  }
}

Info without_seals(Info info) {
  std::erase_if(info.comments, [](const std::string& text) { return seal_in(text).has_value(); });
  return info;
}

}  // namespace lifelab
