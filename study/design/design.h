#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/settings/settings.h"
#include "privacy/replay/replay.h"

namespace sightline::study {

enum class Method { Pairs, Ratings };
enum class Pairing { All, WithFirst };
enum class Chosen { Worse, Better };
enum class Source { Replay, Ar, Video };
enum class QuestionKind { Choice, Number, Text };
enum class Moment { Before, After };

inline constexpr int scalePoints = 5;
inline constexpr std::size_t maxConditions = 32;
inline constexpr std::size_t maxExcerpts = 64;
inline constexpr std::size_t maxScales = 4;
inline constexpr std::size_t maxQuestions = 100;
inline constexpr int maxTrials = 2000;

/// One of the things being compared.
struct Condition {
    std::string name;
    Source source = Source::Replay;

    ReplayView view = ReplayView::Compensated;
    /// The disturber and the compensator. The rest comes from the excerpt and the design.
    ReplaySettings pipeline;

    std::string policy = "none";
    bool guard = false;
    /// Counted from 1.
    int user = 1;

    std::filesystem::path video;

    /// Only the settings that `source` uses.
    SettingList describe();
};

/// What the conditions are shown on. Each condition and excerpt make one clip.
struct Excerpt {
    std::string name;
    double startSeconds = 0;
    std::uint64_t seed = 1;

    /// The recording and the world.
    ReplaySettings place;

    std::string scenario = "community-art";

    SettingList describe();
};

/// A five-point rating asked in every trial: of the chosen clip in a pair, or of the only one.
struct Scale {
    std::string name;
    std::string question;
    std::string lowest = "Bad";
    std::string highest = "Excellent";

    SettingList describe();
};

struct Question {
    std::string name;
    std::string text;
    QuestionKind kind = QuestionKind::Text;
    /// One to a line.
    std::string options;
    Moment asked = Moment::Before;
    bool required = false;

    [[nodiscard]] std::vector<std::string> optionList() const;
    SettingList describe();
};

struct Design {
    std::string title = "Untitled study";
    Method method = Method::Pairs;
    Pairing pairing = Pairing::All;
    std::string choiceQuestion = "Which view is worse in overall quality?";
    Chosen chosen = Chosen::Worse;
    int repeats = 2;
    int practiceTrials = 2;
    int breakEvery = 12;
    int replayLimit = 3;
    double gapSeconds = 1;
    std::uint64_t seed = 1;

    int width = 960;
    int height = 540;
    double framesPerSecond = 50;
    double clipSeconds = 6;

    std::string consent;
    std::string instructions;

    std::vector<Condition> conditions;
    std::vector<Excerpt> excerpts;
    std::vector<Scale> scales;
    std::vector<Question> questions;

    [[nodiscard]] int clipFrames() const;
    [[nodiscard]] int clipCount() const { return static_cast<int>(conditions.size() * excerpts.size()); }
    /// A clip's place in every list of clips.
    [[nodiscard]] int clipIndex(int condition, int excerpt) const {
        return excerpt * static_cast<int>(conditions.size()) + condition;
    }

    /// All but the four lists.
    SettingList describe();
};

/// The replay that a clip is cut from.
ReplaySettings replayOf(const Design& design, Condition condition, Excerpt excerpt);

/// The keys of the excerpts' settings that this source reads.
std::vector<std::string> excerptKeysFor(Source source);

/// The excerpt's name, and those of its settings that some condition of `design` reads.
SettingList usedSettings(Excerpt& excerpt, const Design& design);

/// Why the study could not be run as it stands. Empty if it can.
std::vector<std::string> problemsOf(const Design& design);

/// Throws an InputError with the first of them. `file` names the design.
void requireRunnable(const Design& design, const std::filesystem::path& file);

}  // namespace sightline::study
