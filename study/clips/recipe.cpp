#include "study/clips/recipe.h"

#include <fmt/format.h>

#include <QCryptographicHash>
#include <QDateTime>
#include <QDir>
#include <QFileInfo>

#include "core/files/json.h"

namespace sightline::study {
namespace {

Json ingredientsOf(const Design& design, int index) {
    const int conditions = static_cast<int>(design.conditions.size());
    Condition condition = design.conditions.at(index % conditions);
    Excerpt excerpt = design.excerpts.at(index / conditions);
    if (condition.source == Source::Video) condition.video = videoFileOf(condition, excerpt);
    Json all = toJson(without(condition.describe(), {"name"}));
    all["excerpt"] = toJson(only(excerpt.describe(), excerptKeysFor(condition.source)));
    all["format"] = {design.width, design.height, design.framesPerSecond, design.clipFrames()};
    if (condition.source != Source::Replay && index % conditions != 0) {
        all["reference"] = ingredientsOf(design, index - index % conditions);
    }
    return all;
}

}  // namespace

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
    constexpr double bytesPerPixel = 1.6;
    return bytesPerPixel * design.width * design.height * design.clipFrames() * design.clipCount() / 1e9;
}

std::filesystem::path clipsFolder(const std::filesystem::path& folder) {
    return folder / "clips";
}

std::filesystem::path clipFile(const std::filesystem::path& folder, const std::string& recipe) {
    return clipsFolder(folder) / (recipe + ".clip");
}

}  // namespace sightline::study
