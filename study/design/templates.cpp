#include "study/design/templates.h"

#include <fmt/format.h>

#include "core/base/error.h"

namespace sightline::study {
namespace {

constexpr const char* templateConsent =
    "You are invited to watch short video clips and say what you think of them.\n\n"
    "Taking part is voluntary. You can pause or stop at any time, without giving a reason. Moving pictures make some "
    "people dizzy, and some clips shake or flicker. Please do not take part if you have photosensitive epilepsy, and "
    "stop if you feel unwell.\n\n"
    "We store your answers, how long you took over them, and today's date, under a random code. We do not store your "
    "name. You can have all of it erased, now or later, by giving the experimenter that code.";

Question choiceQuestion(std::string name, std::string text, std::string options) {
    return {std::move(name), std::move(text), QuestionKind::Choice, std::move(options)};
}

Question typedQuestion(std::string name, std::string text, QuestionKind kind, Moment asked) {
    return {std::move(name), std::move(text), kind, "", asked};
}

Question ageQuestion() {
    return choiceQuestion("age", "How old are you?", "Under 20\n20 to 24\n25 to 29\n30 to 39\n40 to 59\n60 or over");
}

Question commentsQuestion() {
    return typedQuestion("comments", "Is there anything that you would like to tell us?", QuestionKind::Text,
                         Moment::After);
}

Design paperTemplate() {
    Design design;
    design.title = "Comparing views of a virtual world";
    design.consent = templateConsent;
    design.instructions =
        "Two views of the same walk through a virtual world play side by side. Watch both to the end.\n\n"
        "Then choose the view that is worse in overall quality, and rate that view. If they look the same, go with "
        "your first impression. There are no right or wrong answers.";
    for (const auto& [name, view] : {std::pair{"Original", ReplayView::Original},
                                     {"Disturbed", ReplayView::Disturbed},
                                     {"Compensated", ReplayView::Compensated}}) {
        Condition& condition = design.conditions.emplace_back();
        condition.name = name;
        condition.view = view;
        condition.pipeline.disturb.mechanism = "ar";
    }
    for (const auto& [name, world] : {std::pair{"Nature", "nature"}, {"Office", "office"}}) {
        for (int walk = 1; walk <= 2; ++walk) {
            Excerpt& excerpt = design.excerpts.emplace_back();
            excerpt.name = fmt::format("{} {}", name, walk);
            excerpt.place.world = world;
            excerpt.seed = design.excerpts.size();
            excerpt.startSeconds = 8.0 * static_cast<double>(design.excerpts.size());
        }
    }
    design.scales = {
        {"quality", "How is the visual quality of the worse view?", "Worst", "As good as the better one"},
        {"dizziness", "How dizzy does the worse view make you?", "Not dizzy", "Very dizzy"},
    };
    design.questions = {
        ageQuestion(),
        choiceQuestion("gender", "What is your gender?", "Female\nMale\nAnother"),
        choiceQuestion("height", "How tall are you?",
                       "Up to 1.55 m\n1.56 to 1.60 m\n1.61 to 1.65 m\n1.66 to 1.70 m\n1.71 to 1.75 m\n1.76 to 1.80 m\n"
                       "Over 1.80 m"),
        typedQuestion("eyesight_left", "Your left eye's acuity, with glasses if you wear them (1.0 is normal)",
                      QuestionKind::Number, Moment::Before),
        typedQuestion("eyesight_right", "Your right eye's acuity, with glasses if you wear them (1.0 is normal)",
                      QuestionKind::Number, Moment::Before),
        choiceQuestion("handedness", "Which hand do you mostly use?", "Left\nRight\nBoth"),
        choiceQuestion("vr_use", "How many times have you used VR?", "Never\nOnce\n2 to 5\n6 to 10\nMore than 10"),
        choiceQuestion("vr_sickness", "When does VR give you motion sickness?",
                       "Never\nAfter 5 minutes\nAfter 3 minutes\nAfter 1 minute\nAlways"),
        commentsQuestion(),
    };
    return design;
}

Design ratingsTemplate() {
    Design design = paperTemplate();
    design.title = "Rating views of a virtual world";
    design.method = Method::Ratings;
    design.instructions =
        "You will see short walks through a virtual world, one at a time. Watch each to the end, then rate it. There "
        "are no right or wrong answers.";
    design.scales = {
        {"quality", "How is the visual quality of this view?", "Bad", "Excellent"},
        {"dizziness", "How dizzy does this view make you?", "Not dizzy", "Very dizzy"},
    };
    return design;
}

Design arTemplate() {
    Design design;
    design.title = "Comparing views through AR glasses";
    design.consent = templateConsent;
    design.instructions =
        "Two views through AR glasses play side by side. The real surroundings are the same in both, but the virtual "
        "objects may behave differently. Watch both to the end.\n\n"
        "Then choose the view that you would rather have, and rate that view. There are no right or wrong answers.";
    design.choiceQuestion = "Which view would you rather have?";
    design.chosen = Chosen::Better;
    design.repeats = 1;
    design.framesPerSecond = 30;
    design.clipSeconds = 4;
    for (const auto& [name, policy] :
         {std::pair{"No policy", "none"}, {"Rules", "rules"}, {"Force", "force"}, {"Learned", "shipped"}}) {
        Condition& condition = design.conditions.emplace_back();
        condition.name = name;
        condition.source = Source::Ar;
        condition.policy = policy;
    }
    for (const auto& [name, scenario] :
         {std::pair{"Windshield", "windshield"}, {"Navigation", "navigation"}, {"Community art", "community-art"}}) {
        Excerpt& excerpt = design.excerpts.emplace_back();
        excerpt.name = name;
        excerpt.scenario = scenario;
    }
    design.scales = {
        {"safety", "How well can you see the real surroundings in that view?", "Badly", "Perfectly"},
        {"distraction", "How distracting are its virtual objects?", "Not at all", "Very"},
    };
    design.questions = {
        ageQuestion(),
        choiceQuestion("ar_use", "How many times have you used AR?", "Never\nOnce\n2 to 5\n6 to 10\nMore than 10"),
        commentsQuestion(),
    };
    return design;
}

}  // namespace

const std::vector<Template>& templates() {
    static const std::vector<Template> all = {
        {"paper", "The privacy paper's study: which view is worse?", paperTemplate},
        {"ratings", "The same views, rated one at a time", ratingsTemplate},
        {"ar-policies", "AR output policies, compared in pairs", arTemplate},
    };
    return all;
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
