#include "study/clips/recipe.h"

#include <fmt/format.h>

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QFileInfo>

#include "core/files/json.h"

namespace sightline::study {
namespace {

/// The settings of the first release, in the order that its recipes had.
const std::vector<std::string> firstReleaseKeys = {
    "source",           "video",       "policy",  "guard",        "user",           "view",           "mechanism",
    "strength",         "calibration", "epsilon", "weight",       "sigma",          "orientations",   "sensitivity",
    "turn_sensitivity", "turn_sigma",  "fov",     "rendered_fov", "earlier_frames", "same_resolution"};

/// A later setting counts only where it is not at its default, so that adding one outdates no stored clip.
Json settingsInRecipe(Condition condition) {
    Condition plain;
    plain.source = condition.source;
    plain.view = condition.view;
    plain.pipeline.disturb.mechanism = condition.pipeline.disturb.mechanism;
    const Json defaults = toJson(plain.describe());
    const Json given = toJson(without(condition.describe(), {"name", "level"}));
    Json counted = Json::object();
    for (const std::string& key : firstReleaseKeys) {
        if (given.contains(key)) counted[key] = given[key];
    }
    for (const auto& item : given.items()) {
        if (item.value() != defaults.value(item.key(), Json())) counted[item.key()] = item.value();
    }
    return counted;
}

Json ingredientsOf(const Design& design, int index) {
    const int conditions = static_cast<int>(design.conditions.size());
    Condition condition = design.conditions.at(index % conditions);
    Excerpt excerpt = design.excerpts.at(index / conditions);
    if (condition.source == Source::Video) condition.video = videoFileOf(condition, excerpt);
    Json all = settingsInRecipe(condition);
    all["excerpt"] = toJson(only(excerpt.describe(), excerptKeysFor(condition.source)));
    all["format"] = {design.width, design.height, design.framesPerSecond, design.clipFrames()};
    if (design.method == Method::Hazard) all["hazard"] = excerpt.hazard;
    if (isScoredAgainstFirst(design, index)) {
        all["reference"] = ingredientsOf(design, index - index % conditions);
    }
    return all;
}

}  // namespace

bool isScoredAgainstFirst(const Design& design, int index) {
    const std::size_t condition = index % design.conditions.size();
    return condition != 0 && design.conditions[condition].source != Source::Replay && design.method != Method::Hazard;
}

std::string recipeOf(const Design& design, int index) {
    const QByteArray text = QByteArray::fromStdString(toText(ingredientsOf(design, index)));
    return QCryptographicHash::hash(text, QCryptographicHash::Sha256).left(10).toHex().toStdString();
}

std::string inputsOf(const Design& design, int index) {
    std::string stamps = "files:";
    for (const Json& value : ingredientsOf(design, index).flatten()) {
        // Paths in a design are absolute, and nothing else in a recipe starts with a slash.
        if (!value.is_string() || !value.get<std::string>().starts_with('/')) continue;
        const QFileInfo input(QString::fromStdString(value.get<std::string>()));
        if (!input.exists()) return {};
        const QFileInfoList files =
            input.isDir() ? QDir(input.filePath()).entryInfoList(QDir::Files, QDir::Name) : QFileInfoList{input};
        for (const QFileInfo& file : files) {
            stamps += fmt::format(" {}@{}", file.size(), file.lastModified().toMSecsSinceEpoch());
        }
    }
    return stamps;
}

std::filesystem::path videoFileOf(const Condition& condition, const Excerpt& excerpt) {
    return QString::fromStdString(condition.video.string())
        .replace("{excerpt}", QString::fromStdString(excerpt.name))
        .toStdString();
}

double expectedGigabytes(const Design& design) {
    if (design.isImported()) return 0;
    const bool onlyAr =
        std::ranges::count(design.conditions, Source::Ar, &Condition::source) == std::ssize(design.conditions);
    const double bytesPerPixel = onlyAr ? 0.25 : 1.6;
    return bytesPerPixel * design.width * design.height * design.clipFrames() * design.clipCount() / 1e9;
}

std::filesystem::path clipsFolder(const std::filesystem::path& folder) {
    return folder / "clips";
}

std::filesystem::path clipFile(const std::filesystem::path& folder, const std::string& recipe) {
    return clipsFolder(folder) / (recipe + ".clip");
}

}  // namespace sightline::study
