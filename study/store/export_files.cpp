#include "study/store/export_files.h"

#include <QCryptographicHash>
#include <QFile>
#include <QRegularExpression>

#include "core/base/error.h"
#include "core/files/json.h"
#include "study/store/store.h"

namespace sightline::study {
namespace {

constexpr const char* exportFormat = "sightline-study-export";
constexpr int exportVersion = 2;

/// Version 1 kept no list, and wrote only these. `ending` may follow, for a file that was still being written.
bool hasFirstReleaseName(const std::filesystem::path& file, const QString& ending = {}) {
    const QRegularExpression pattern(
        R"(^((answers|questionnaire|participants|comparisons|scores|ratings|clips|correlations)\.csv|report\.html|)"
        R"(figure-(scores|scale[1-4]|(preference|scale[1-4])-(psnr|ssim))\.(svg|pdf|png|csv)))" +
        ending + "$");
    return pattern.match(QString::fromStdString(file.filename())).hasMatch();
}

std::string hashOfFile(const std::filesystem::path& path) {
    QFile file(path);
    QCryptographicHash hash(QCryptographicHash::Sha256);
    return file.open(QIODevice::ReadOnly) && hash.addData(&file) ? hash.result().toHex().toStdString() : "";
}

std::vector<std::filesystem::path> entriesOf(const std::filesystem::path& folder) {
    std::error_code ignored;
    std::vector<std::filesystem::path> entries(std::filesystem::directory_iterator(folder, ignored), {});
    std::ranges::sort(entries);
    return entries;
}

/// Hashes by name. A list that cannot be read must not stand in the way of an erasure.
Json listedExports(const std::filesystem::path& out) {
    try {
        return JsonNode::read(out / exportListName)["files"].json();
    } catch (const InputError&) {
        return Json::object();
    }
}

}  // namespace

std::set<std::filesystem::path> unchangedExports(const std::filesystem::path& out, const std::string& studyId) {
    std::error_code ignored;
    if (!exists(out / exportListName, ignored)) return {};
    const JsonNode list = JsonNode::read(out / exportListName);
    const int version = list.requireFormat(exportFormat, exportVersion);
    if (list["study"].text() != studyId) throw InputError(out, "holds the results of another study");
    std::set<std::filesystem::path> names = {exportListName};
    for (const std::filesystem::path& file : entriesOf(out)) {
        const std::string name = file.filename();
        if (version == 1 ? hasFirstReleaseName(file)
                         : list["files"].has(name) && list["files"][name].text() == hashOfFile(file)) {
            names.insert(name);
        }
    }
    return names;
}

void writeExportList(const std::filesystem::path& draft, const std::string& studyId) {
    Json list = versionedJson(exportFormat, exportVersion);
    list["study"] = studyId;
    for (const std::filesystem::path& file : entriesOf(draft))
        list["files"][file.filename().string()] = hashOfFile(file);
    writeJsonFile(draft / exportListName, list);
}

void eraseExports(const std::filesystem::path& folder) {
    const std::filesystem::path results = resultsFolder(folder);
    const Json listed = listedExports(results);
    const OutputRule rule = {exportCommandName};
    for (const std::filesystem::path& place : {folder, results}) {
        for (const std::filesystem::path& file : entriesOf(place)) {
            const std::string name = file.filename();
            const bool exported =
                place == results && name != exportListName &&
                (listed.contains(name) || rule.owns(file, name) || hasFirstReleaseName(file, R"((\.[A-Za-z]{6})?)"));
            std::error_code error;
            // A killed export leaves its draft beside the results, or among them.
            if (exported || name.starts_with(".sightline-draft-")) std::filesystem::remove_all(file, error);
            if (error) throw InputError(file, "cannot be erased: " + error.message());
        }
    }
}

}  // namespace sightline::study
