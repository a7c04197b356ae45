#pragma once

#include <fmt/format.h>

#include "study/clips/render_clips.h"
#include "study/design/templates.h"
#include "study/store/session.h"
#include "study/store/store.h"

namespace sightline::study {

/// Tiny clips of stand-in videos, two scales, no questionnaire, no practice and no breaks.
inline Design smallDesign(int conditions = 3, int excerpts = 2) {
    Design design = templateNamed("paper");
    design.conditions.assign(conditions, {});
    for (int i = 0; i < conditions; ++i) {
        design.conditions[i].name = fmt::format("Secret {}", i);
        design.conditions[i].source = Source::Video;
        design.conditions[i].video = fmt::format("/stand-in/{}", i);
    }
    design.excerpts.assign(excerpts, {});
    for (int i = 0; i < excerpts; ++i) {
        design.excerpts[i].name = fmt::format("Excerpt {}", i);
        design.excerpts[i].startSeconds = i;
    }
    design.questions.clear();
    design.practiceTrials = 0;
    design.breakEvery = 0;
    design.gapSeconds = 0;
    design.width = 64;
    design.height = 36;
    design.framesPerSecond = 100;
    design.clipSeconds = 0.03;
    return design;
}

inline constexpr int redPerCondition = 10;

/// Flat pictures whose red tells the condition, green the frame and blue the excerpt.
inline FrameSource flatSource(const Design& design, const Condition& condition, const Excerpt& excerpt,
                              const Progress&) {
    const int red = redPerCondition * std::stoi(condition.video.filename());
    return [size = cv::Size(design.width, design.height), red, blue = excerpt.startSeconds, frame = 0]() mutable {
        return ClipFrame{cv::Mat4b(size, cv::Vec4b(red, frame++, static_cast<uchar>(blue), 255)), {}};
    };
}

/// Stand-in episodes, of which every third has no hazard.
inline Design smallHazardDesign(int conditions = 2, int excerpts = 12) {
    Design design = smallDesign(conditions, excerpts);
    design.method = Method::Hazard;
    design.scales.clear();
    design.clipSeconds = 2;
    design.framesPerSecond = 20;
    for (Condition& condition : design.conditions) {
        condition.source = Source::Ar;
        condition.user = 1 + static_cast<int>(&condition - design.conditions.data());
    }
    for (int i = 0; i < excerpts; ++i) {
        design.excerpts[i].seed = i;
        if (i % 3 == 2) design.excerpts[i].hazard = "none";
    }
    return design;
}

/// The reference, and then levels 1, 2, 4 and so on.
inline Design smallStaircaseDesign(int levels = 7) {
    Design design = smallDesign(1 + levels, 1);
    design.method = Method::Staircase;
    design.scales.clear();
    for (int i = 1; i <= levels; ++i) design.conditions[i].level = 1 << (i - 1);
    return design;
}

/// Marked as simulated, since no person answers in a test.
inline void makeStudy(const std::filesystem::path& folder, const Design& design) {
    Study study;
    study.simulated = true;
    study.design = design;
    createStudy(folder, study);
    renderClips(folder, flatSource, {});
}

/// An answer to a pair with two scales that can be told from those at other positions.
inline Answer numberedAnswer(int position) {
    Answer answer;
    answer.side = position % 2 == 0 ? Side::Left : Side::Right;
    answer.ratings[0] = 1 + position % 5;
    answer.ratings[1] = 1 + position / 5 % 5;
    answer.responseMs = 1000 + position;
    return answer;
}

/// Enrols someone who answers `count` trials, and returns their code.
inline std::string takePart(const std::filesystem::path& folder, int count) {
    Session session(folder);
    session.consent();
    for (int i = 0; i < count; ++i) session.answer(numberedAnswer(i));
    return session.code();
}

}  // namespace sightline::study
