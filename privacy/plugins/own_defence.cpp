#include "privacy/plugins/own_defence.h"

#include <fmt/format.h>

#include <QCryptographicHash>
#include <QDateTime>
#include <QDirIterator>
#include <QProcess>

#include "privacy/disturb/mechanism.h"
#include "privacy/plugins/defence_sources.h"

namespace sightline {

std::vector<std::string> defenceNames() {
    std::vector<std::string> names;
    std::ranges::transform(mechanisms(), std::back_inserter(names), &MechanismKind::name);
    for (const OwnMethod& method : ownMethods()) {
        if (method.kind != OwnMethod::Kind::Policy) names.push_back(method.name);
    }
    return names;
}

void requireWholeRelease(const Trajectory& truth, const Trajectory& released, const std::string& source) {
    if (released.samples.size() != truth.samples.size()) {
        throw InputError(fmt::format("{} gave {} rows for {}, and a defence gives one for each", source,
                                     released.samples.size(), truth.samples.size()));
    }
    for (std::size_t row = 0; row < truth.samples.size(); ++row) {
        const auto& given = truth.samples[row].poses;
        for (const Device device : allDevices) {
            if (!given[Head] || !given[device] || released.samples[row].poses[device]) continue;
            throw InputError(
                fmt::format("{} gave NaN for the {} pose in row {}", source, deviceNames[device], row + 1));
        }
    }
}

Trajectory runOwnDefence(const DisturbSettings& settings, const std::string& recordingName, const Trajectory& truth,
                         const Progress& progress) {
    const std::optional<OwnMethod> method = findOwnMethod(settings.mechanism);
    if (!method || method->kind == OwnMethod::Kind::Policy) {
        throw InputError(
            fmt::format("there is no mechanism called \"{}\": give one of {}, program:COMMAND or folder:PATH",
                        settings.mechanism, fmt::join(defenceNames(), ", ")));
    }
    Trajectory released = method->kind == OwnMethod::Kind::Program
                              ? runDefenceProgram(*method, settings, truth, progress)
                              : readDefenceOutput(method->source, recordingName, truth, progress);
    released.parts = truth.parts;
    for (std::size_t row = 0; row < truth.samples.size(); ++row) released.samples[row].time = truth.samples[row].time;
    return released;
}

std::string ownDefenceStamp(const std::string& name) {
    const std::optional<OwnMethod> method = findOwnMethod(name);
    if (!method) return {};
    const QString source = QString::fromStdString(method->source);
    QStringList files = QProcess::splitCommand(source);
    if (method->kind == OwnMethod::Kind::Folder) {
        files.clear();
        for (QDirIterator below(source, QDir::Files, QDirIterator::Subdirectories); below.hasNext();)
            files << below.next();
        files.sort();
    }
    QCryptographicHash hash(QCryptographicHash::Md5);
    hash.addData(source.toUtf8());
    for (const QString& word : files) {
        const QFileInfo file(QDir(QString::fromStdString(method->folder)), word);
        if (file.isFile())
            hash.addData(
                QByteArray::fromStdString(fmt::format(" {}@{}", file.size(), file.lastModified().toMSecsSinceEpoch())));
    }
    return hash.result().toHex().toStdString();
}

}  // namespace sightline
