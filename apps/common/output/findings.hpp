// Censuses, surveys, trials and identities as text, CSV or JSON.
#pragma once

#include <optional>
#include <span>
#include <string>

#include <lifelab/census.hpp>
#include <lifelab/collisions.hpp>
#include <lifelab/survey.hpp>
#include <lifelab/synthesis.hpp>
#include <lifelab/trials.hpp>

#include "common/watch.hpp"

namespace lifelab::cli {

/// A table of at most `rows` objects, followed by the notable soups.
std::string census_table(const Census& census, bool is_of_soups, std::size_t rows);
std::string census_csv(const Census& census);
/// Such as `soups 100 to 199, soups 300 to 399`, limited to the first ten.
std::string describe_gaps(const Census& census);

/// A row for each rule if `has_rows`, and then the number of rules with each verdict.
std::string survey_table(std::span<const RuleSurvey> results, bool has_rows);
std::string survey_csv(std::span<const RuleSurvey> results);

std::string trials_csv(std::span<const Trial> trials);
/// The means for each density.
std::string trials_table(std::span<const Trial> trials);

/// One line each.
std::string identity_json(const Identity& identity, const std::string& pattern, const World& world,
                          const std::optional<Stop>& stop);
std::string collisions_json(std::span<const Collision> collisions);
std::string synthesis_json(const std::optional<World>& recipe, int most_gliders,
                           const std::optional<Stop>& stop);
std::string recipe_check_json(const SynthesisCheck& check);
std::string trials_json(std::span<const Trial> trials, const std::optional<Stop>& stop);

}  // namespace lifelab::cli
