#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/settings/settings.h"
#include "core/video/yuv.h"
#include "privacy/replay/replay.h"

namespace sightline::study {

enum class Method { Pairs, Ratings, Degradation, Comparison, Hazard, Staircase };
enum class Pairing { All, WithFirst };
enum class Presentation { SideBySide, Sequence };
enum class Chosen { Worse, Better };
/// `Imported` conditions were shown by another program, and have no clips.
enum class Source { Replay, Ar, Video, Imported };
enum class QuestionKind { Choice, Number, Text };
enum class Moment { Before, After };
enum class Moments { Before, After, Both };

inline constexpr int maxButtons = 11;
inline constexpr int maxSliderPoints = 1001;
inline constexpr std::size_t maxConditions = 32;
inline constexpr std::size_t maxExcerpts = 64;
inline constexpr std::size_t maxScales = 4;
inline constexpr std::size_t maxQuestions = 100;
inline constexpr std::size_t maxBlocks = 10;
inline constexpr std::size_t maxBlockItems = 50;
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
    VideoMatrix matrix = VideoMatrix::Auto;

    /// Its place on a staircase. Empty: see `levelOf`.
    std::optional<double> level;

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
    /// In a hazard study: the name of the object to look out for, or "none".
    std::string hazard = "pedestrian";

    [[nodiscard]] bool hasHazard() const;
    SettingList describe();
};

/// A rating asked in every trial. Its points are counted from 1 inside, and from `first` wherever they are shown.
struct Scale {
    std::string name;
    std::string question;
    std::string lowest = "Bad";
    std::string highest = "Excellent";
    int points = 5;
    int first = 1;
    /// One to a line, from the lowest: one for each point, or spread along a slider. They replace the two above.
    std::string labels = {};
    bool slider = false;

    [[nodiscard]] double valueOf(double point) const { return first + point - 1; }
    [[nodiscard]] int last() const { return first + points - 1; }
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
    /// The range of a number.
    std::optional<double> lowest = 0;
    std::optional<double> highest = {};

    [[nodiscard]] std::vector<std::string> optionList() const;
    [[nodiscard]] bool allows(double number) const {
        return number >= lowest.value_or(number) && number <= highest.value_or(number);
    }
    SettingList describe();
};

/// A questionnaire whose items share their options, and stand as a grid on one page.
struct Block {
    std::string name;
    std::string introduction;
    /// These three have one entry to a line.
    std::string items;
    std::string options;
    std::string subscales;
    /// What the first option scores. Each further one scores 1 more.
    int first = 1;
    Moments asked = Moments::After;
    bool required = false;

    SettingList describe();
};

/// The lines of `text` that are not blank, trimmed.
std::vector<std::string> linesOf(const std::string& text);

struct Design {
    std::string title = "Untitled study";
    Method method = Method::Pairs;
    Pairing pairing = Pairing::All;
    Presentation presentation = Presentation::SideBySide;
    /// Of a rating study: the first condition is the reference for DMOS.
    bool hiddenReference = false;
    std::string choiceQuestion = "Which view is worse in overall quality?";
    Chosen chosen = Chosen::Worse;
    int repeats = 2;
    int staircaseTrials = 40;
    int attentionChecks = 0;
    int practiceTrials = 2;
    int breakEvery = 12;
    int replayLimit = 3;
    double gapSeconds = 1;
    std::uint64_t seed = 1;

    int width = 960;
    int height = 540;
    double framesPerSecond = 50;
    double clipSeconds = 6;
    std::optional<double> viewingDistanceCm;

    std::string language = "en";
    /// The window's phrases that differ from the language's own, by their keys.
    std::map<std::string, std::string> wording;
    std::string consent;
    std::string instructions;

    std::vector<Condition> conditions;
    std::vector<Excerpt> excerpts;
    std::vector<Scale> scales;
    std::vector<Question> questions;
    std::vector<Block> blocks;

    /// Participants pick one of two clips.
    [[nodiscard]] bool asksChoice() const { return method == Method::Pairs || method == Method::Staircase; }
    [[nodiscard]] bool showsTwo() const { return method != Method::Ratings && method != Method::Hazard; }
    [[nodiscard]] bool isImported() const { return !conditions.empty() && conditions[0].source == Source::Imported; }
    [[nodiscard]] int clipFrames() const;
    [[nodiscard]] int clipCount() const { return static_cast<int>(conditions.size() * excerpts.size()); }
    /// A clip's place in every list of clips.
    [[nodiscard]] int clipIndex(int condition, int excerpt) const {
        return excerpt * static_cast<int>(conditions.size()) + condition;
    }

    /// All but the lists and the wording.
    SettingList describe();
    /// Those that its method uses.
    SettingList describeRelevant();
};

/// The condition's own level or, failing that, its defence's strength, epsilon or sigma. NaN if it has neither.
double levelOf(Condition condition);

/// What the staircase varies, such as "strength".
std::string levelName(const Design& design);

/// Fills in the optional settings whose values follow from the others.
Condition withValuesUsed(Condition condition);

/// The replay that a clip is cut from.
ReplaySettings replayOf(const Design& design, Condition condition, Excerpt excerpt);

/// The keys of the excerpts' settings that this source reads.
std::vector<std::string> excerptKeysFor(Source source);

/// The excerpt's name, and those of its settings that some condition of `design` reads.
SettingList usedSettings(Excerpt& excerpt, const Design& design);
SettingList usedSettings(Condition& condition, const Design& design);

/// Why the study could not be run as it stands. Empty if it can.
std::vector<std::string> problemsOf(const Design& design);

/// Throws an InputError with the first of them. `file` names the design.
void requireRunnable(const Design& design, const std::filesystem::path& file);

}  // namespace sightline::study
