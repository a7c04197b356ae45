#include "tests/support/test.h"

#include <QApplication>
#include <QProcess>
#include <clocale>
#include <map>

#include "core/base/error.h"

namespace sightline::test {
namespace {

std::map<std::string, std::function<QObject*()>>& suites() {
    static std::map<std::string, std::function<QObject*()>> registered;
    return registered;
}

}  // namespace

bool registerSuite(const char* file, std::function<QObject*()> create) {
    if (!suites().emplace(std::filesystem::path(file).stem(), std::move(create)).second) {
        qFatal("Two suites have the name of %s", file);
    }
    return true;
}

std::string reasonToSkip(const std::filesystem::path& neededData) {
    if (qEnvironmentVariable("SIGHTLINE_RUN_APART").split(',').contains(QTest::currentTestFunction())) {
        return "it has a CTest entry of its own";
    }
    const std::filesystem::path wanted = sharedData() / neededData;
    return exists(wanted) ? "" : wanted.string() + " is absent; set SIGHTLINE_DATA";
}

std::string refusalOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

Json CommandResult::json() const {
    if (exitCode != 0) throw std::runtime_error("exit " + std::to_string(exitCode) + ": " + err);
    return Json::parse(out);
}

CommandResult runSightline(const std::vector<std::string>& arguments, const std::string& input) {
    QStringList words;
    for (const std::string& argument : arguments) words << QString::fromStdString(argument);
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}) environment.remove(name);
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(QString::fromStdString(executable()), words);
    process.write(input.data(), static_cast<qint64>(input.size()));
    process.closeWriteChannel();
    const bool exited = process.waitForFinished(600'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

}  // namespace sightline::test

int main(int argc, char** argv) {
    const auto& suites = sightline::test::suites();
    const auto suite = argc > 1 ? suites.find(argv[1]) : suites.end();
    if (suite == suites.end()) {
        std::puts("Name a suite:");
        for (const auto& each : suites) std::puts(each.first.c_str());
        return 2;
    }
    // Tests never touch the user's own settings, recent files or autosaves.
    const QTemporaryDir home;
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(name, home.path().toUtf8());
    }
    if (qEnvironmentVariableIsEmpty("DISPLAY")) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    std::setlocale(LC_NUMERIC, "C");
    const std::unique_ptr<QObject> test(suite->second());
    return QTest::qExec(test.get(), argc - 1, argv + 1);
}
