// A survey as JSON, for the command's output and for checkpoints.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <lifelab/survey.hpp>

namespace lifelab {

/// One line. `stopped` is why the survey ended early, or empty.
std::string survey_json(std::span<const RuleSurvey> results, const SurveyOptions& options,
                        std::string_view stopped);

}  // namespace lifelab
