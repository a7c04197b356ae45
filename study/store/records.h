#pragma once

#include <array>
#include <map>

#include "core/statistics/statistics.h"
#include "study/design/trial_order.h"

namespace sightline::study {

enum class Side { None, Left, Right };

/// A showing counts only if at least half of its frames were drawn.
inline bool isEnoughDrawn(int drawn, int frames) {
    return drawn >= frames - drawn;
}

struct Answer {
    Trial trial;
    /// The clip that was picked, be it as the worse or the better one.
    Side side = Side::None;
    /// The point on each of the design's scales, counted from 1, and 0 beyond them. Only imported ones have fractions.
    std::array<double, maxScales> ratings = {};
    /// Spent on the questions, from the end of the showing to the confirmation. Replays and pauses do not count.
    int responseMs = 0;
    int replays = 0;
    /// Over all showings: the frames that were due, and those of them that were never drawn.
    int frames = 0;
    int dropped = 0;
    /// Below 1 if the screen was too small to show the clips pixel for pixel.
    double displayScale = 1;
    /// The option picked in an attention check or a reading question, counted from 1.
    int picked = 0;
    /// In a hazard trial, the frame that was on the screen at the first press.
    std::optional<int> pressedFrame = {};
    /// From when the onset's frame was drawn to that press, or from the first frame where there is no hazard.
    int reactionMs = 0;
    /// A hazard trial that was interrupted. It cannot be shown again, and has no answers.
    bool spoiled = false;

    [[nodiscard]] bool wasSeen() const { return !spoiled && isEnoughDrawn(frames - dropped, frames); }
    /// Whether the analysis uses it.
    [[nodiscard]] bool counts() const { return trial.isTest() && wasSeen(); }
    /// The condition that the ratings are about: the chosen one, the only one, or else the second.
    [[nodiscard]] int rated() const {
        return side == Side::Left || trial.right == noCondition ? trial.left : trial.right;
    }
    /// For a pair.
    [[nodiscard]] int preferred(Chosen chosen) const {
        return chosen == Chosen::Better ? rated() : trial.left + trial.right - rated();
    }
    bool operator==(const Answer&) const = default;
};

/// By an index into `allQuestions`. A skipped question has empty text, and one not yet reached has no entry.
using Replies = std::map<int, std::string>;

/// The screen on which a session began, as its driver reports it. All is empty if it was not recorded.
struct Display {
    std::string model;
    int width = 0;
    int height = 0;
    double widthMm = 0;
    double hertz = 0;

    auto operator<=>(const Display&) const = default;  // NOLINT(modernize-use-nullptr)
};

struct Participant {
    /// A random pseudonym such as "7KQ3-MF9X".
    std::string code;
    SeatId seat;
    std::string consentDate;
    Replies replies;
    /// In the order given, practice first.
    std::vector<Answer> answers;
    Display display = {};

    bool operator==(const Participant&) const = default;
};

/// Goes up with each release that draws or converts clips differently. That of 0.1.0 is 1.
inline constexpr int clipGeneration = 2;

struct Clip {
    /// A hash of the settings that it was rendered from, which names its file. Empty until it is rendered.
    std::string recipe;
    /// The sizes and times of the files that it was rendered from.
    std::string inputs;
    /// A hash of its pictures.
    std::string digest;
    /// Means over its frames, against its reference. Unknown for a reference itself.
    double psnr = unknown;
    double ssim = unknown;
    /// The frame in which the hazard comes into sight, whatever holograms do.
    std::optional<int> onset = {};
    /// The hazard's mean cover over the `coverSeconds` from there.
    double cover = unknown;
    /// What was converted and which values were used.
    std::vector<std::string> notes = {};
    int generation = clipGeneration;
};

inline constexpr double coverSeconds = 1.5;

struct Study {
    /// Shared by all copies of the folder.
    std::string id;
    /// Its answers were made up by a program. Every output then says so.
    bool simulated = false;
    Design design;
    /// By `Design::clipIndex`.
    std::vector<Clip> clips;
    std::vector<Participant> participants;
    /// How many had their answers erased.
    int withdrawals = 0;
};

/// The trial at which someone who gave `answers` goes on. `order` is their `trialOrder`.
Trial nextTrial(const Design& design, const std::vector<Trial>& order, const std::vector<Answer>& answers);

/// Whether they answered every trial and saw every question.
bool hasFinished(const Participant& participant, const Design& design);

}  // namespace sightline::study
