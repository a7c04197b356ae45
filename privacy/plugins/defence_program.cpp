// A defence that reads a table of poses on standard input and writes one on standard output, as `disturb -` does.
#include <fmt/format.h>
#include <unistd.h>

#include <QProcess>
#include <QRandomGenerator>
#include <QScopeGuard>
#include <csignal>

#include "core/base/stopwatch.h"
#include "core/files/files.h"
#include "privacy/plugins/defence_sources.h"
#include "privacy/recording/kinds/file_kind.h"
#include "privacy/recording/pose_table_reader.h"

namespace sightline {
namespace {

/// Long enough to load a large model.
double patienceSeconds() {
    const int given = qEnvironmentVariableIntValue("SIGHTLINE_PLUGIN_TIMEOUT");
    return given > 0 ? given : 60;
}

/// Only numbers go in, so nothing that a file holds can become shell text.
QString filledIn(const std::string& command, const DisturbSettings& settings) {
    const auto seed = static_cast<quint32>(settings.seed ? *settings.seed ^ (*settings.seed >> 32)
                                                         : QRandomGenerator::system()->generate());
    return QString::fromStdString(command)
        .replace("{seed}", QString::number(seed))
        .replace("{strength}", QString::number(settings.strength))
        .replace("{floor}", QString::number(settings.floor.value_or(0)));
}

std::string outputOf(QProcess& process, const std::string& input, const std::string& name, const Progress& progress) {
    // In a group of its own, so that whatever it starts ends with it.
    process.setChildProcessModifier([] { setpgid(0, 0); });
    process.start();
    if (!process.waitForStarted()) throw InputError(name + " cannot start: " + process.errorString().toStdString());
    const auto ending = qScopeGuard([&, group = static_cast<pid_t>(process.processId())] {
        kill(-group, SIGKILL);
        process.waitForFinished();
    });
    process.write(input.data(), std::ssize(input));
    process.closeWriteChannel();
    constexpr qsizetype keptComplaint = 600;
    QByteArray output;
    QByteArray complaint;
    Stopwatch silence;
    for (bool running = true; running;) {
        progress.throwIfCancelled();
        running = !process.waitForFinished(50) && process.state() != QProcess::NotRunning;
        const QByteArray more = process.readAllStandardOutput();
        if (!more.isEmpty()) silence = {};
        output += more;
        complaint = (complaint + process.readAllStandardError()).right(keptComplaint);
        if (static_cast<std::size_t>(output.size()) > 20 * input.size() + megabyte)
            throw InputError(name + " writes far more than it is given, and was stopped");
        if (silence.seconds() > patienceSeconds()) {
            throw InputError(
                fmt::format("{} wrote nothing for {:g} s, and was stopped. SIGHTLINE_PLUGIN_TIMEOUT sets that time",
                            name, patienceSeconds()));
        }
    }
    if (process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0) return output.toStdString();
    const std::string how = process.exitStatus() == QProcess::CrashExit
                                ? "crashed"
                                : fmt::format("failed with exit code {}", process.exitCode());
    throw InputError(
        fmt::format("{} {}{}{}", name, how, complaint.isEmpty() ? "" : ": ", complaint.trimmed().toStdString()));
}

}  // namespace

Trajectory runDefenceProgram(const OwnMethod& program, const DisturbSettings& settings, const Trajectory& truth,
                             const Progress& progress) {
    requireAllowed(program, progress);
    const std::string name = fmt::format("the defence \"{}\"", program.source);
    QProcess process;
    process.setProgram("/bin/sh");
    process.setArguments({"-c", filledIn(program.source, settings)});
    process.setWorkingDirectory(QString::fromStdString(program.folder));
    const RecordingFile table{{}, nativeFormat(summarize(truth).devices), {}};
    const std::string output = outputOf(process, writePoseTable(truth, table), name, progress);
    Trajectory released;
    try {
        PoseTableReader reader("the output of " + name, {});
        released = readRows(reader, output, progress).trajectory;
    } catch (const UnknownLayout&) {
        throw InputError(name + " did not write back the header that it was given");
    }
    requireWholeRelease(truth, released, name);
    return released;
}

}  // namespace sightline
