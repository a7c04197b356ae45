#include "study/design/templates.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "study/design/questionnaire.h"
#include "study/design/wording.h"

namespace sightline::study {
namespace {

Question choiceQuestion(const std::string& name) {
    return {name, templateText(name), QuestionKind::Choice, templateText(name + "_options")};
}

Question acuityQuestion(const std::string& name) {
    return {.name = name, .text = templateText(name), .kind = QuestionKind::Number, .options = "", .highest = 3};
}

Question commentsQuestion() {
    return {"comments", templateText("comments"), QuestionKind::Text, "", Moment::After};
}

Scale scaleWithEnds(const std::string& name, const std::string& key, const std::string& ends) {
    return {name, templateText(key), templateText(ends + "_lowest"), templateText(ends + "_highest")};
}

Scale labelledScale(const std::string& name) {
    const std::string key = name + "_labels";
    const auto points = static_cast<int>(linesOf(templateText(key)).size());
    return {name, templateText(name), "", "", points, 1, templateText(key)};
}

/// With the texts whose keys start with `name`.
Design designNamed(const std::string& name, Method method) {
    Design design;
    design.method = method;
    design.title = templateText(name + "_title");
    design.consent = templateText("consent");
    design.instructions = templateText(name + "_instructions");
    design.questions = {choiceQuestion("age"), commentsQuestion()};
    return design;
}

Condition& addReplayed(Design& design, const std::string& name, ReplayView view) {
    Condition& condition = design.conditions.emplace_back();
    condition.name = name;
    condition.view = view;
    condition.pipeline.disturb.mechanism = "ar";
    return condition;
}

void addWalks(Design& design, int inEachWorld) {
    for (const auto& [name, world] : {std::pair{"Nature", "nature"}, {"Office", "office"}}) {
        for (int walk = 1; walk <= inEachWorld; ++walk) {
            Excerpt& excerpt = design.excerpts.emplace_back();
            excerpt.name = fmt::format("{} {}", name, walk);
            excerpt.place.world = world;
            excerpt.seed = design.excerpts.size();
            excerpt.startSeconds = 8.0 * static_cast<double>(design.excerpts.size());
        }
    }
}

Design withPapersClips(Design design) {
    addReplayed(design, "Original", ReplayView::Original);
    addReplayed(design, "Disturbed", ReplayView::Disturbed);
    addReplayed(design, "Compensated", ReplayView::Compensated);
    addWalks(design, 2);
    return design;
}

void addPolicy(Design& design, const std::string& name, const std::string& policy) {
    Condition& condition = design.conditions.emplace_back();
    condition.name = name;
    condition.source = Source::Ar;
    condition.policy = policy;
}

Design paperTemplate() {
    Design design = withPapersClips(designNamed("paper", Method::Pairs));
    design.scales = {scaleWithEnds("quality", "worse_quality", "worse_quality"),
                     scaleWithEnds("dizziness", "worse_dizziness", "dizziness")};
    design.questions = {choiceQuestion("age"),           choiceQuestion("gender"),         choiceQuestion("height"),
                        acuityQuestion("eyesight_left"), acuityQuestion("eyesight_right"), choiceQuestion("handedness"),
                        choiceQuestion("vr_use"),        choiceQuestion("vr_sickness"),    commentsQuestion()};
    return design;
}

Design ratingsTemplate() {
    Design design = withPapersClips(designNamed("ratings", Method::Ratings));
    design.hiddenReference = true;
    design.scales = {labelledScale("quality"), scaleWithEnds("dizziness", "dizziness", "dizziness")};
    design.questions = paperTemplate().questions;
    return design;
}

Design degradationTemplate() {
    Design design = withPapersClips(designNamed("degradation", Method::Degradation));
    design.presentation = Presentation::Sequence;
    design.attentionChecks = 2;
    design.scales = {labelledScale("impairment")};
    return design;
}

Design comparisonTemplate() {
    Design design = withPapersClips(designNamed("comparison", Method::Comparison));
    design.presentation = Presentation::Sequence;
    design.attentionChecks = 2;
    design.scales = {labelledScale("difference")};
    design.scales[0].first = -design.scales[0].points / 2;
    return design;
}

Design thresholdTemplate() {
    Design design = designNamed("threshold", Method::Staircase);
    design.framesPerSecond = 30;
    design.clipSeconds = 3;
    design.replayLimit = 0;
    design.breakEvery = 20;
    addReplayed(design, "Original", ReplayView::Original);
    // Each step is about 1.6 times the last, over all that the mask allows.
    for (const double strength : {0.1, 0.16, 0.25, 0.4, 0.63, 1.0, 1.6, 2.5, 4.0}) {
        Condition& level = addReplayed(design, fmt::format("Strength {:g}", strength), ReplayView::Compensated);
        level.pipeline.disturb.mechanism = "mask";
        level.pipeline.disturb.strength = strength;
    }
    addWalks(design, 1);
    design.blocks = {sicknessQuestionnaire(design.language)};
    return design;
}

Design arTemplate() {
    Design design = designNamed("ar", Method::Pairs);
    design.choiceQuestion = templateText("ar_choice");
    design.chosen = Chosen::Better;
    design.repeats = 1;
    design.framesPerSecond = 30;
    design.clipSeconds = 4;
    addPolicy(design, "No policy", "none");
    addPolicy(design, "Rules", "rules");
    addPolicy(design, "Force", "force");
    addPolicy(design, "Learned", "shipped");
    for (const auto& [name, scenario] :
         {std::pair{"Windshield", "windshield"}, {"Navigation", "navigation"}, {"Community art", "community-art"}}) {
        Excerpt& excerpt = design.excerpts.emplace_back();
        excerpt.name = name;
        excerpt.scenario = scenario;
    }
    design.scales = {scaleWithEnds("safety", "safety", "safety"),
                     scaleWithEnds("distraction", "distraction", "distraction")};
    design.questions.insert(design.questions.begin() + 1, choiceQuestion("ar_use"));
    return design;
}

Design hazardTemplate() {
    constexpr int tests = 36;
    constexpr int inEachTurn = 3;
    Design design = designNamed("hazard", Method::Hazard);
    design.framesPerSecond = 30;
    design.clipSeconds = 5;
    design.practiceTrials = inEachTurn;
    design.breakEvery = tests / 2;
    addPolicy(design, "No policy", "none");
    addPolicy(design, "Rules", "rules");
    addPolicy(design, "Learned", "shipped");
    const std::array scenarios = {"navigation", "windshield"};
    for (int i = 0; i < design.practiceTrials + tests; ++i) {
        Excerpt& excerpt = design.excerpts.emplace_back();
        excerpt.scenario = scenarios[i % scenarios.size()];
        excerpt.seed = i + 1;
        if (i % inEachTurn == inEachTurn - 1) excerpt.hazard = "none";
        excerpt.name = i < design.practiceTrials ? fmt::format("Practice {}", i + 1)
                                                 : fmt::format("Episode {}", i + 1 - design.practiceTrials);
    }
    return design;
}

}  // namespace

const std::vector<Template>& templates() {
    static const std::vector<Template> all = {
        {"paper", "The privacy paper's study: which view is worse?", paperTemplate},
        {"ratings", "The same views, rated one at a time (ACR with a hidden reference)", ratingsTemplate},
        {"degradation", "The same views, rated after the original (DCR)", degradationTemplate},
        {"comparison", "The same views, rated against the original in either order (CCR)", comparisonTemplate},
        {"threshold", "At what strength do people notice the defence?", thresholdTemplate},
        {"ar-policies", "AR output policies, compared in pairs", arTemplate},
        {"hazard", "Do people see the hazard under each AR policy?", hazardTemplate},
    };
    return all;
}

Design videoRatingTemplate() {
    Design design = designNamed("videos", Method::Ratings);
    design.repeats = 1;
    design.attentionChecks = 2;
    design.scales = {labelledScale("quality")};
    return design;
}

std::vector<std::string> templateNames() {
    std::vector<std::string> names;
    for (const Template& each : templates()) names.push_back(each.name);
    return names;
}

Design templateNamed(const std::string& name) {
    for (const Template& each : templates()) {
        if (each.name == name) return each.make();
    }
    throw InputError(fmt::format("no template is named \"{}\"; there are {}", name, fmt::join(templateNames(), ", ")));
}

}  // namespace sightline::study
