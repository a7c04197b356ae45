#pragma once

#include <QString>

#include "study/design/design.h"

// What participants read besides the design's own texts. Each language is one file in resources/translations.
namespace sightline::study {

/// Their codes, English first.
const std::vector<std::string>& shippedLanguages();

/// The keys of the participant window's phrases.
const std::vector<std::string>& phraseKeys();

/// A phrase in the shipped language that `language` belongs to, or in English if there is none.
const std::string& shippedPhrase(const std::string& key, const std::string& language);

/// As participants read it. %1 and %2 stand for what the window fills in.
QString phrase(const Design& design, const std::string& key);

/// A text of the templates, such as "consent".
const std::string& templateText(const std::string& key, const std::string& language = "en");

/// Puts every text of `design` that is still as a template has it into the design's language.
void translateTemplateTexts(Design& design);

/// Whether participants read a shipped translation, all of which were made by a language model.
bool usesModelTranslation(const Design& design);

bool isRightToLeft(const Design& design);

/// Phrases that would appear in English in another language, or that have lost a %1.
std::vector<std::string> wordingProblems(const Design& design);

}  // namespace sightline::study
