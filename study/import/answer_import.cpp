#include "study/import/answer_import.h"

#include <fmt/format.h>

#include <QStringList>
#include <set>

#include "core/base/error.h"
#include "study/import/columns.h"

namespace sightline::study {
namespace {

template <typename Item>
int indexNamed(std::vector<Item>& items, const std::string& name, std::size_t limit, const TidyTable& table,
               int column) {
    const auto index = std::ranges::find(items, name, &Item::name) - items.begin();
    if (index < std::ssize(items)) return static_cast<int>(index);
    if (items.size() == limit)
        table.fail(column, fmt::format("it has more than the limit of {} different names", limit));
    items.emplace_back().name = name;
    return static_cast<int>(index);
}

Side sideChosen(const TidyTable& table, const AnswerColumns& columns, int rightColumn) {
    const std::string text = table.text(columns.choice);
    if (text == table.text(columns.left)) return Side::Left;
    if (text == table.text(rightColumn)) return Side::Right;
    const QString word = QString::fromStdString(text).toLower().remove('[').remove(']').remove('\'');
    if (word.isEmpty() || word == "none") return Side::None;
    if (QStringList{"left", "arrowleft", "first"}.contains(word) || (columns.fromJsPsych && word == "0"))
        return Side::Left;
    if (QStringList{"right", "arrowright", "second"}.contains(word) || (columns.fromJsPsych && word == "1"))
        return Side::Right;
    table.fail(columns.choice, fmt::format("\"{}\" is neither left, right nor the name of one of the two conditions",
                                           text.substr(0, 40)));
}

/// Gathers the rows of several files. Ratings are kept as their values until `finish` knows the scales.
class Importer {
public:
    explicit Importer(const ImportSettings& settings) : settings_(settings) {}

    void read(const std::filesystem::path& file, const Progress& progress) {
        TidyTable table(file, telltaleColumns(settings_));
        const AnswerColumns columns = findAnswerColumns(table, settings_);
        if (made_.notes.empty()) begin(table, columns);
        if (columns.description != made_.notes[0])
            throw InputError(file, "has other columns than the first file. " + made_.notes[0]);
        while (table.next()) {
            progress.throwIfCancelled();
            readRow(table, columns);
        }
    }

    ImportedStudy finish() {
        Study& study = made_.study;
        if (study.participants.empty())
            throw InputError(settings_.files.front(), "has no row with a condition and an answer");
        for (std::size_t scale = 0; scale < study.design.scales.size(); ++scale) fitScale(scale);
        if (!settings_.reference.empty()) putReferenceFirst();
        if (unanswered_ > 0)
            made_.notes.push_back(fmt::format("Trials passed over for lack of an answer: {}.", unanswered_));
        if (alike_ > 0)
            made_.notes.push_back(fmt::format("Trials passed over for pairing a condition with itself: {}.", alike_));
        for (Condition& condition : study.design.conditions) condition.source = Source::Imported;
        study.design.instructions = fmt::format("{}", fmt::join(made_.notes, " "));
        study.clips.resize(study.design.clipCount());
        requireRunnable(study.design, settings_.files.front());
        return made_;
    }

private:
    void begin(const TidyTable& table, const AnswerColumns& columns) {
        Design& design = made_.study.design;
        design.title = "Imported answers";
        design.consent = "Taken elsewhere.";
        design.method = columns.right ? Method::Pairs : Method::Ratings;
        design.practiceTrials = 0;
        made_.notes = {columns.description};
        for (const int column : columns.ratings) {
            const std::string& name = table.header()[column];
            design.scales.push_back(
                {name.starts_with("rating_") ? name.substr(name.find('_') + 1) : name, name, "", ""});
        }
        if (!columns.right) return;
        // Either guess would turn half of all studies upside down.
        if (settings_.chosen.empty()) {
            throw InputError(table.file(),
                             "holds choices; say whether people chose the better or the worse clip, with --chosen");
        }
        design.chosen = settings_.chosen == "better" ? Chosen::Better : Chosen::Worse;
        design.choiceQuestion = "Which is " + settings_.chosen + "?";
    }

    void readRow(TidyTable& table, const AnswerColumns& columns) {
        Design& design = made_.study.design;
        // Instructions, fixations and the like have no condition.
        if (table.text(columns.left).empty()) return;
        Answer answer;
        if (columns.right && table.text(*columns.right).empty()) table.fail(*columns.right, "is empty");
        if (columns.right) answer.side = sideChosen(table, columns, *columns.right);
        bool answered = !columns.right || answer.side != Side::None;
        for (std::size_t scale = 0; scale < columns.ratings.size(); ++scale) {
            const double value = answer.ratings[scale] = table.number(columns.ratings[scale]);
            answered = answered && !std::isnan(value);
            if (value < settings_.lowest.value_or(-mostExtreme) || value > settings_.highest.value_or(mostExtreme)) {
                table.fail(columns.ratings[scale], fmt::format("{:g} is off the scale", value));
            }
        }
        const bool alike = columns.right && table.text(columns.left) == table.text(*columns.right);
        if (!answered || alike) {
            ++(alike ? alike_ : unanswered_);
            return;
        }
        const auto conditionIn = [&](int column) {
            return indexNamed(design.conditions, table.text(column), maxConditions, table, column);
        };
        const std::string excerpt = columns.excerpt ? table.text(*columns.excerpt) : "All";
        if (excerpt.empty()) table.fail(columns.excerpt.value_or(0), "is empty");
        answer.trial = {indexNamed(design.excerpts, excerpt, maxExcerpts, table, columns.excerpt.value_or(0)),
                        conditionIn(columns.left), columns.right ? conditionIn(*columns.right) : noCondition};
        const auto says = [&](std::optional<int> column, const QStringList& words) {
            return column && words.contains(QString::fromStdString(table.text(*column)), Qt::CaseInsensitive);
        };
        // Practice is stored and not analysed, which also suits a row that was left out.
        answer.trial.practice =
            says(columns.practice, {"true", "1", "yes"}) || says(columns.included, {"false", "0", "no"});
        made_.study.simulated = made_.study.simulated || says(columns.simulated, {"true"});
        participantOf(table, columns).answers.push_back(answer);
    }

    Participant& participantOf(const TidyTable& table, const AnswerColumns& columns) {
        const std::string code = columns.participant ? table.text(*columns.participant) : table.file().stem().string();
        if (code.empty()) table.fail(columns.participant.value_or(0), "is empty");
        std::vector<Participant>& participants = made_.study.participants;
        const auto [entry, isNew] = indexOfCode_.try_emplace(code, participants.size());
        if (isNew) participants.push_back({code, {0, static_cast<int>(entry->second)}, "", {}, {}});
        return participants[entry->second];
    }

    void fitScale(std::size_t index) {
        Scale& scale = made_.study.design.scales[index];
        double lowest = mostExtreme;
        double highest = -mostExtreme;
        for (const Participant& participant : made_.study.participants) {
            for (const Answer& answer : participant.answers) {
                lowest = std::min(lowest, answer.ratings[index]);
                highest = std::max(highest, answer.ratings[index]);
            }
        }
        const bool fitsFive = lowest >= 1 && highest <= 5;
        scale.first = static_cast<int>(std::floor(settings_.lowest.value_or(fitsFive ? 1 : lowest)));
        const int last = static_cast<int>(std::ceil(settings_.highest.value_or(fitsFive ? 5 : highest)));
        scale.points = std::max(2, last - scale.first + 1);
        scale.slider = scale.points > maxButtons;
        if (scale.points > maxSliderPoints) {
            throw InputError(settings_.files.front(),
                             fmt::format("its ratings run from {} to {}; the limit is a span of {}", scale.first, last,
                                         maxSliderPoints - 1));
        }
        if (!settings_.lowest || !settings_.highest) {
            made_.notes.push_back(
                fmt::format("The scale of \"{}\" was taken to run from {} to {}; --lowest and --highest set it.",
                            scale.name, scale.first, scale.last()));
        }
        for (Participant& participant : made_.study.participants) {
            for (Answer& answer : participant.answers) answer.ratings[index] += 1 - scale.first;
        }
    }

    void putReferenceFirst() {
        Design& design = made_.study.design;
        const auto found = std::ranges::find(design.conditions, settings_.reference, &Condition::name);
        if (found == design.conditions.end()) {
            throw InputError(settings_.files.front(),
                             fmt::format("has no condition named \"{}\"", settings_.reference));
        }
        const int reference = static_cast<int>(found - design.conditions.begin());
        std::swap(*found, design.conditions[0]);
        design.hiddenReference = true;
        const auto renumber = [&](int& condition) {
            condition = condition == reference ? 0 : condition == 0 ? reference : condition;
        };
        for (Participant& participant : made_.study.participants) {
            for (Answer& answer : participant.answers) {
                renumber(answer.trial.left);
                renumber(answer.trial.right);
            }
        }
    }

    static constexpr double mostExtreme = 1000;

    const ImportSettings& settings_;
    ImportedStudy made_;
    std::map<std::string, std::size_t> indexOfCode_;
    int unanswered_ = 0;
    int alike_ = 0;
};

}  // namespace

SettingList ImportSettings::describe() {
    return {
        Setting("files", &files, "Files", "Tables with a row for each trial.").positional().required(),
        Setting("participant", &participant, "Participant column",
                "Of several files without one, each is a participant."),
        Setting("condition", &condition, "Condition column", "In a rating study."),
        Setting("excerpt", &excerpt, "Excerpt column", "What the condition was shown on."),
        Setting("ratings", &ratings, "Rating columns", "Up to four."),
        Setting("left", &left, "Left column", "In a pair study, the left or first condition."),
        Setting("right", &right, "Right column", "In a pair study, the right or second condition."),
        Setting("choice", &choice, "Choice column", "It holds left, right or the chosen condition's name."),
        Setting("chosen", &chosen, "The chosen clip is", "Needed for a pair study.").oneOf({"better", "worse"}),
        Setting("reference", &reference, "Hidden reference", "The condition against which DMOS is taken."),
        Setting("lowest", &lowest, "Lowest rating", "Taken from the answers if not given.").between(-1000, 1000),
        Setting("highest", &highest, "Highest rating", "Taken from the answers if not given.").between(-1000, 1000),
    };
}

ImportedStudy importAnswers(const ImportSettings& settings, const Progress& progress) {
    if (settings.files.empty()) throw InputError("there is no file to import");
    Importer importer(settings);
    std::set<std::filesystem::path> seen;
    for (const std::string& file : settings.files) {
        progress.report(static_cast<double>(seen.size()) / static_cast<double>(settings.files.size()),
                        "Reading the answers");
        if (!seen.insert(std::filesystem::weakly_canonical(file)).second) throw InputError(file, "is named twice");
        importer.read(file, progress);
    }
    return importer.finish();
}

}  // namespace sightline::study
