#include "study/design/wording.h"

#include <fmt/format.h>

#include <QDir>
#include <QLocale>

#include "core/files/json.h"

namespace sightline::study {
namespace {

struct Translation {
    std::map<std::string, std::string> window;
    std::map<std::string, std::string> templates;
};

std::filesystem::path translationFile(const std::string& language) {
    return ":/translations/" + language + ".json";
}

const std::map<std::string, Translation>& translations() {
    static const std::map<std::string, Translation> all = [] {
        std::map<std::string, Translation> read;
        for (const std::string& language : shippedLanguages()) {
            const JsonNode file = JsonNode::read(translationFile(language));
            file.requireFormat("sightline-translation", 1);
            file["window"].json().get_to(read[language].window);
            file["templates"].json().get_to(read[language].templates);
        }
        return read;
    }();
    return all;
}

/// "de" for "de", "DE" and "de-AT".
std::string baseOf(const std::string& language) {
    return QString::fromStdString(language).replace('_', '-').section('-', 0, 0).trimmed().toLower().toStdString();
}

bool isShipped(const std::string& language) {
    return translations().contains(baseOf(language));
}

const Translation& translationFor(const std::string& language) {
    return translations().at(isShipped(language) ? baseOf(language) : "en");
}

std::vector<std::string*> participantsTexts(Design& design) {
    std::vector<std::string*> texts = {&design.title, &design.consent, &design.instructions, &design.choiceQuestion};
    for (Scale& each : design.scales)
        texts.insert(texts.end(), {&each.question, &each.lowest, &each.highest, &each.labels});
    for (Question& each : design.questions) texts.insert(texts.end(), {&each.text, &each.options});
    for (Block& each : design.blocks) texts.insert(texts.end(), {&each.introduction, &each.items, &each.options});
    return texts;
}

}  // namespace

const std::vector<std::string>& shippedLanguages() {
    static const std::vector<std::string> languages = [] {
        std::vector<std::string> found = {"en"};
        for (const QFileInfo& file : QDir(":/translations").entryInfoList(QDir::Files, QDir::Name)) {
            if (file.baseName() != "en") found.push_back(file.baseName().toStdString());
        }
        return found;
    }();
    return languages;
}

const std::vector<std::string>& phraseKeys() {
    static const std::vector<std::string> keys = JsonNode::read(translationFile("en"))["window"].keys();
    return keys;
}

const std::string& shippedPhrase(const std::string& key, const std::string& language) {
    return translationFor(language).window.at(key);
}

QString phrase(const Design& design, const std::string& key) {
    const auto own = design.wording.find(key);
    return QString::fromStdString(own != design.wording.end() ? own->second : shippedPhrase(key, design.language));
}

const std::string& templateText(const std::string& key, const std::string& language) {
    return translationFor(language).templates.at(key);
}

void translateTemplateTexts(Design& design) {
    std::map<std::string, std::string> keyOfText;
    for (const auto& language : translations()) {
        for (const auto& [key, text] : language.second.templates) keyOfText.emplace(text, key);
    }
    for (std::string* text : participantsTexts(design)) {
        if (const auto key = keyOfText.find(*text); key != keyOfText.end())
            *text = templateText(key->second, design.language);
    }
}

bool usesModelTranslation(const Design& design) {
    return isShipped(design.language) && baseOf(design.language) != "en";
}

bool isRightToLeft(const Design& design) {
    return QLocale(QString::fromStdString(design.language)).textDirection() == Qt::RightToLeft;
}

std::vector<std::string> wordingProblems(const Design& design) {
    std::vector<std::string> problems;
    if (!isShipped(design.language) && design.wording.size() < phraseKeys().size()) {
        const auto lacks = [&](const std::string& key) { return !design.wording.contains(key); };
        problems.push_back(
            fmt::format("no translation is shipped for \"{}\" (there are {}), and the design's wording "
                        "lacks {} phrases, such as \"{}\"",
                        design.language, fmt::join(shippedLanguages(), ", "),
                        phraseKeys().size() - design.wording.size(), *std::ranges::find_if(phraseKeys(), lacks)));
    }
    for (const auto& [key, text] : design.wording) {
        if (linesOf(text).empty()) problems.push_back(fmt::format("the phrase \"{}\" is empty", key));
        for (const char* gap : {"%1", "%2"}) {
            if ((shippedPhrase(key, "en").find(gap) == std::string::npos) == (text.find(gap) == std::string::npos))
                continue;
            problems.push_back(
                fmt::format("the phrase \"{}\" must have %1 and %2 as in \"{}\"", key, shippedPhrase(key, "en")));
        }
    }
    return problems;
}

}  // namespace sightline::study
