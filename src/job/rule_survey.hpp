// What the command needs of a survey: the status of its checkpoint, and its JSON.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <lifelab/survey.hpp>

namespace lifelab {

struct SurveyRun {
  std::vector<RuleSurvey> results;
  /// Why the last save failed, if it did.
  std::optional<std::string> checkpoint_failure;
};

SurveyRun run_survey(const std::vector<Rule>& rules, const SurveyOptions& options,
                     const Control& control);

/// One line. `stopped` is why the survey ended early, or empty.
std::string survey_json(std::span<const RuleSurvey> results, const SurveyOptions& options,
                        std::string_view stopped);

}  // namespace lifelab
