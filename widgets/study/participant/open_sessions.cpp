#include "widgets/study/participant/open_sessions.h"

#include <QSettings>
#include <csignal>

#include "study/store/store.h"
#include "widgets/common/qt_text.h"

namespace sightline::study {
namespace {

constexpr const char* openSessionsKey = "openStudySessions";

void setSessionProcess(const std::filesystem::path& folder, std::optional<qint64> process) {
    QSettings settings;
    QVariantMap processes = settings.value(openSessionsKey).toMap();
    const QString key = qString(std::filesystem::weakly_canonical(folder));
    processes.remove(key);
    if (process) processes[key] = *process;
    settings.setValue(openSessionsKey, processes);
}

}  // namespace

void noteSessionOpen(const std::filesystem::path& folder, qint64 process) {
    setSessionProcess(folder, process);
}

void noteSessionOver(const std::filesystem::path& folder) {
    setSessionProcess(folder, {});
}

std::filesystem::path interruptedStudy() {
    const QVariantMap processes = QSettings().value(openSessionsKey).toMap();
    for (auto entry = processes.begin(); entry != processes.end(); ++entry) {
        std::filesystem::path folder = studyFolderOf(toPath(entry.key()));
        // Signal 0 only asks whether the process is there.
        if (!folder.empty() && kill(entry.value().toInt(), 0) != 0) return folder;
    }
    return {};
}

}  // namespace sightline::study
