#pragma once

#include <lifelab/survey.hpp>

namespace lifelab {

/// Surveys one rule on this thread. Throws `StoppedError` after a stop.
RuleSurvey survey_rule(const Rule& rule, const SurveyOptions& options, const std::stop_token& stop);

}  // namespace lifelab
