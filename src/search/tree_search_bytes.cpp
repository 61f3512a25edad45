// A snapshot, a loan and a settlement have one form: a line `STAGE IS_SPLIT BOUND DONE FINDS`, and
// then lists. They are the partial ship, the finds and the tasks. A list is its length in two
// words, and its words. A word has two bytes, the lower first. Stored checkpoints depend on this.
#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "search/tree_search.hpp"
#include "support/text.hpp"
#include "world/rule/rule_spellings.hpp"

namespace lifelab {
namespace {

using WordList = std::vector<std::uint16_t>;

[[noreturn]] void refuse_share() { throw Error("the saved search is damaged"); }

void append_word_list(std::string& bytes, const WordList& words) {
  const auto append = [&](std::size_t word) {
    bytes += static_cast<char>(word & 0xFF);
    bytes += static_cast<char>(word >> 8 & 0xFF);
  };
  append(words.size());
  append(words.size() >> 16);
  for (const std::uint16_t word : words) append(word);
}

WordList consume_word_list(std::string_view& bytes) {
  const auto consume_word = [&] {
    if (bytes.size() < 2) refuse_share();
    const int word = static_cast<std::uint8_t>(bytes[0]) | static_cast<std::uint8_t>(bytes[1]) << 8;
    bytes.remove_prefix(2);
    return static_cast<std::uint16_t>(word);
  };
  std::size_t size = consume_word();
  size |= std::size_t{consume_word()} << 16;
  if (size > bytes.size()) refuse_share();
  WordList words(size);
  std::ranges::generate(words, consume_word);
  return words;
}

std::int64_t consume_heading_number(std::string_view& bytes) {
  const auto number = parse_number<std::int64_t>(consume_digits(bytes));
  if (!number || bytes.empty()) refuse_share();
  bytes.remove_prefix(1);
  return *number;
}

}  // namespace

std::string TreeSearch::identity() const {
  const char* wanted = options_.all ? "all" : "first";
  return fmt::format("{}, {}, part {}/{}, {}", plan_.name, options_.smallest ? "smallest" : wanted,
                     options_.part, options_.parts,
                     spell_map_rule(RuleDefinition::of(options_.rule).table));
}

void TreeSearch::append_heading(std::string& bytes, std::size_t first_find) const {
  const auto& kept = finds_.kept();
  bytes += fmt::format("{} {:d} {} {} {}\n", stage_, unsplit_.empty(), finds_.bound(), tasks_done_,
                       kept.size() - first_find);
  append_word_list(bytes, partial_);
  for (std::size_t i = first_find; i < kept.size(); ++i) append_word_list(bytes, kept[i].cells);
}

TreeSearch::Harvest TreeSearch::read_share(std::string_view bytes, bool adopts_stage) {
  const auto stage = static_cast<std::uint64_t>(consume_heading_number(bytes));
  const bool is_split = consume_heading_number(bytes) != 0;
  const std::int64_t bound = consume_heading_number(bytes);
  Harvest harvest{.tasks_done = static_cast<std::uint64_t>(consume_heading_number(bytes))};
  std::int64_t finds = consume_heading_number(bytes);
  harvest.partial = consume_word_list(bytes);
  while (finds-- > 0)
    harvest.finds.push_back(finds_.verify(unpack_cells(consume_word_list(bytes))));
  while (!bytes.empty()) harvest.rest.push_back(consume_word_list(bytes));
  if (!adopts_stage) return harvest;

  if (stage >= plan_.stages.size()) refuse_share();
  while (stage_ < stage) enter_stage(stage_ + 1);
  // A split that was interrupted starts again.
  if (is_split) unsplit_.clear();
  while (!pool_.empty()) pool_.pop();
  if (is_helper_) finds_.tighten(bound);
  return harvest;
}

std::string TreeSearch::snapshot() {
  const std::scoped_lock lock{mutex_};
  std::string bytes;
  const auto append = [&](const Task& task) { append_word_list(bytes, task); };
  append_heading(bytes, 0);
  if (!finds_.wants_more()) return bytes;
  for (const auto& [borrower, loan] : loans_) std::ranges::for_each(loan, append);
  pool_.for_each(append);
  return bytes;
}

void TreeSearch::restore(std::string_view snapshot) { settle(read_share(snapshot, true)); }

std::string TreeSearch::lend_to(int helper, int helpers) {
  constexpr std::size_t most_tasks = 1 << 14;
  const std::scoped_lock lock{mutex_};
  std::string bytes;
  if (pool_.size() < 2 || !has_work()) return bytes;
  append_heading(bytes, finds_.kept().size());
  for (const Task& task : lend(helper, most_tasks, helpers)) append_word_list(bytes, task);
  return bytes;
}

std::string TreeSearch::work_on(std::string_view loan, const Control& control) {
  is_helper_ = true;
  restore(loan);
  tasks_done_ = 0;
  const std::size_t first_find = finds_.kept().size();
  run({}, control);
  if (failure_) std::rethrow_exception(failure_);
  std::string bytes;
  append_heading(bytes, first_find);
  pool_.for_each([&](const Task& task) { append_word_list(bytes, task); });
  return bytes;
}

void TreeSearch::settle_with(int helper, std::string_view settlement) {
  Harvest harvest = read_share(settlement, false);
  const std::scoped_lock lock{mutex_};
  settle(std::move(harvest));
  loans_.erase(helper);
}

}  // namespace lifelab
