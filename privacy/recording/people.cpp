#include "privacy/recording/people.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <map>
#include <optional>
#include <set>

#include "core/base/error.h"

namespace sightline {
namespace {

QRegularExpression nameExpression(const std::string& pattern) {
    QString text = QRegularExpression::escape(QString::fromStdString(pattern));
    text.replace(R"(\{person\})", "(?<person>[^/]+)")
        .replace(R"(\{scene\})", "(?<scene>[^/]+)")
        .replace(R"(\*)", "[^/]*");
    QRegularExpression expression("(?:^|/)" + text + "$");
    if (!expression.isValid() || !text.contains("<person>")) {
        throw InputError(
            fmt::format("the name pattern \"{}\" must hold {{person}} once, and {{scene}} at most once", pattern));
    }
    return expression;
}

std::vector<RecordingLabel> labelsByPattern(const std::vector<std::string>& names, const std::string& pattern) {
    const QRegularExpression expression = nameExpression(pattern);
    std::vector<RecordingLabel> labels;
    for (const std::string& name : names) {
        const QRegularExpressionMatch match = expression.match(QString::fromStdString(name));
        if (!match.hasMatch()) {
            throw InputError(fmt::format(
                R"(the name "{}" does not fit "{}". Say where names hold the person, as in --names "{{person}}/{{scene}}")",
                name, pattern));
        }
        labels.push_back({match.captured("person").toStdString(), match.captured("scene").toStdString()});
    }
    return labels;
}

/// One place in the names, such as the second folder or the last word, with what each name has there.
struct NamePart {
    QStringList values;
    /// Equal values have equal numbers, counted as they first come.
    std::vector<int> groups = {};
    int count = 0;
    bool isWord = false;

    [[nodiscard]] bool allMatch(const QRegularExpression& pattern) const {
        return std::ranges::all_of(values, [&](const QString& value) { return value.contains(pattern); });
    }
};

QRegularExpression numbered(const QString& words) {
    return QRegularExpression("^(" + words + R"()[-_ ]?\d+$)", QRegularExpression::CaseInsensitiveOption);
}

const QString personWords = "p|pp|ppid|pid|vp|id|sub|subj|subject|user|participant|person|player";
const QString sessionWords = "ses|sess|session|day|visit|scene|synthetic";
const QString trialWords = "t|trial|take|run|block|round|rep|rec|recording";
const QString datePattern = R"((19|20)\d\d-?\d\d-?\d\d([-_T ]?\d\d[-.:]?\d\d([-.:]?\d\d)?)?)";

/// "sub-01" and a date are one word each.
QStringList wordsOfName(const QString& text) {
    static const QRegularExpression word(QString(R"((%1|%2|%3)[-_ ]\d+(?![^-_ ])|%4(?![^-_ ])|[^-_ ]+)")
                                             .arg(personWords, sessionWords, trialWords, datePattern),
                                         QRegularExpression::CaseInsensitiveOption);
    QStringList words;
    for (const QRegularExpressionMatch& match : word.globalMatch(text)) words << match.captured();
    return words;
}

/// The places that every name has and that vary, each way of grouping the names once.
std::vector<NamePart> varyingParts(const std::vector<std::string>& names) {
    // By folder counted from the end, outermost first; then by word, with -1 for the whole and INT_MAX for the last.
    std::map<std::pair<int, int>, QStringList> places;
    for (const std::string& name : names) {
        const QStringList folders = QString::fromStdString(name).split('/');
        for (int depth = 0; depth < folders.size(); ++depth) {
            const int fromEnd = depth - static_cast<int>(folders.size());
            const QStringList words = wordsOfName(folders[depth]);
            places[{fromEnd, -1}] << folders[depth];
            for (int index = 0; index < words.size(); ++index) places[{fromEnd, index}] << words[index];
            if (!words.empty()) places[{fromEnd, INT_MAX}] << words.back();
        }
    }
    std::vector<NamePart> parts;
    for (const auto& place : places) {
        if (place.second.size() != std::ssize(names)) continue;
        NamePart part{.values = place.second, .isWord = place.first.second >= 0};
        std::map<QString, int> numbers;
        for (const QString& value : part.values)
            part.groups.push_back(numbers.try_emplace(value.toCaseFolded(), numbers.size()).first->second);
        part.count = static_cast<int>(numbers.size());
        const auto same = std::ranges::find(parts, part.groups, &NamePart::groups);
        if (same == parts.end()) {
            if (part.count > 1) parts.push_back(std::move(part));
        } else if (!same->isWord && part.isWord) {
            *same = std::move(part);
        }
    }
    return parts;
}

/// Whether knowing `fine` tells `coarse`.
bool refines(const NamePart& fine, const NamePart& coarse) {
    std::vector<int> told(fine.count, -1);
    for (std::size_t i = 0; i < fine.groups.size(); ++i) {
        const int before = std::exchange(told[fine.groups[i]], coarse.groups[i]);
        if (before >= 0 && before != coarse.groups[i]) return false;
    }
    return true;
}

/// The session is what a word calls so, or else all that varies within a person.
std::vector<RecordingLabel> labelsAround(const NamePart& person, const std::vector<NamePart>& parts) {
    static const QRegularExpression session = numbered(sessionWords + "|s");
    std::vector<const NamePart*> others;
    for (const NamePart& part : parts) {
        if (!refines(person, part) && !refines(part, person)) others.push_back(&part);
    }
    const auto named = std::ranges::find_if(others, [](const NamePart* part) { return part->allMatch(session); });
    if (named != others.end()) others = {*named};
    const std::vector<const NamePart*> all = others;
    std::erase_if(others, [&](const NamePart* part) {
        return std::ranges::any_of(all, [&](const NamePart* other) { return other != part && refines(*other, *part); });
    });
    // Dates and the like are shared by nobody.
    for (const NamePart& part : parts) {
        if (others.empty() && !refines(person, part)) others.push_back(&part);
    }
    // A person keeps one spelling, whatever the letter case.
    QStringList spellings;
    std::vector<RecordingLabel> labels;
    for (qsizetype i = 0; i < person.values.size(); ++i) {
        QStringList scene;
        for (const NamePart* part : others) scene << part->values[i];
        if (person.groups[i] == spellings.size()) spellings << person.values[i];
        labels.push_back({spellings[person.groups[i]].toStdString(), scene.join('_').toStdString()});
    }
    return labels;
}

std::vector<RecordingLabel> inferLabels(const std::vector<std::string>& names) {
    static const QRegularExpression person = numbered(personWords);
    static const QRegularExpression notPerson(
        numbered(sessionWords + "|" + trialWords).pattern() + "|^" + datePattern + "$",
        QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression sceneAndNumber(R"((^|/)[^/]+_\d+$)");
    const std::vector<NamePart> parts = varyingParts(names);
    const auto named = std::ranges::find_if(parts, [](const NamePart& part) { return part.allMatch(person); });
    if (named != parts.end()) return labelsAround(*named, parts);

    // People come back, and there are more of them than of scenes.
    std::vector<const NamePart*> recurring;
    for (const NamePart& part : parts) {
        if (3 * part.count <= 2 * std::ssize(names) && !part.allMatch(notPerson)) recurring.push_back(&part);
    }
    std::ranges::stable_sort(recurring, std::greater(), &NamePart::count);
    const int most = recurring.empty() ? 0 : recurring[0]->count;
    const int next = recurring.size() < 2 ? 0 : recurring[1]->count;
    constexpr int manyPeople = 8;
    if (most >= manyPeople && most >= 2 * next) return labelsAround(*recurring[0], parts);

    // With few to go by, names such as City_3 are read as the NTHU recordings are named.
    const bool likeNthu = parts.size() <= 3 && std::ranges::all_of(names, [](const std::string& name) {
                              return QString::fromStdString(name).contains(sceneAndNumber) &&
                                     std::ranges::count(std::filesystem::path(name).filename().string(), '_') == 1;
                          });
    const bool endsInTrial = likeNthu && QString::fromStdString(names[0]).section('/', -1).contains(notPerson);
    if (likeNthu && !endsInTrial) return labelsByPattern(names, "{scene}_{person}");
    if (most > 0 && 2 * most >= 3 * next) return labelsAround(*recurring[0], parts);
    if (most > 0) {
        throw InputError(fmt::format(
            R"(in "{}", the person may be "{}" or "{}". Say which, as in --names "{{person}}/{{scene}}" or "{{scene}}_{{person}}")",
            names[0], recurring[0]->values[0].toStdString(), recurring[1]->values[0].toStdString()));
    }
    std::vector<RecordingLabel> labels;
    labels.reserve(names.size());
    for (const std::string& name : names) labels.push_back({name, {}});
    return labels;
}

std::string countWithExamples(const std::set<std::string>& values, const char* one, const char* many) {
    if (values.size() == 1) return fmt::format("1 {}", one);
    return fmt::format("{} {}, such as {} and {}", values.size(), many, *values.begin(), *std::next(values.begin()));
}

}  // namespace

std::vector<RecordingLabel> labelsOf(const std::vector<std::string>& names, const std::string& pattern) {
    return pattern == defaultNamePattern || pattern.empty() ? inferLabels(names) : labelsByPattern(names, pattern);
}

std::string describePeople(const std::vector<RecordingLabel>& labels) {
    if (labels.empty()) return "nobody";
    std::set<std::string> people;
    std::set<std::string> scenes;
    for (const RecordingLabel& label : labels) {
        people.insert(label.person);
        scenes.insert(label.scene);
    }
    return countWithExamples(people, "person", "people") + ", in " + countWithExamples(scenes, "session", "sessions");
}

}  // namespace sightline
