#pragma once

#include <array>
#include <map>

#include "core/statistics/statistics.h"
#include "study/design/trial_order.h"

namespace sightline::study {

enum class Side { None, Left, Right };

struct Answer {
    Trial trial;
    /// The clip that was picked, be it as the worse or the better one.
    Side side = Side::None;
    /// 1 to 5 for each of the design's scales, and 0 beyond them.
    std::array<int, maxScales> ratings = {};
    /// Spent on the questions, from the end of the showing to the confirmation. Replays and pauses do not count.
    int responseMs = 0;
    int replays = 0;
    /// Over all showings: the frames that were due, and those of them that were never drawn.
    int frames = 0;
    int dropped = 0;
    /// Below 1 if the screen was too small to show the clips pixel for pixel.
    double displayScale = 1;

    /// The condition that the ratings are about.
    [[nodiscard]] int rated() const { return side == Side::Right ? trial.right : trial.left; }
    /// For a pair.
    [[nodiscard]] int preferred(Chosen chosen) const {
        return chosen == Chosen::Better ? rated() : trial.left + trial.right - rated();
    }
    bool operator==(const Answer&) const = default;
};

/// By the question's index. A skipped question has empty text, and one not yet reached has no entry.
using Replies = std::map<int, std::string>;

struct Participant {
    /// A random pseudonym such as "7KQ3-MF9X".
    std::string code;
    SeatId seat;
    std::string consentDate;
    Replies replies;
    /// In the order given, practice first.
    std::vector<Answer> answers;

    bool operator==(const Participant&) const = default;
};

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
};

struct Study {
    /// Shared by all copies of the folder.
    std::string id;
    /// Its answers were made up by a program. Every output then says so.
    bool simulated = false;
    Design design;
    /// By `Design::clipIndex`.
    std::vector<Clip> clips;
    std::vector<Participant> participants;
};

/// Whether they answered every trial and saw every question.
bool hasFinished(const Participant& participant, const Design& design);

}  // namespace sightline::study
