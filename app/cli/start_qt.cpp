#include "app/cli/start_qt.h"

#include <QApplication>
#include <clocale>

#include "app/cli/terminal.h"
#include "core/process/version.h"
#include "widgets/common/theme.h"

namespace sightline {
namespace {

/// Qt aborts, with advice to reinstall, when it cannot reach a display.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& /*message*/) {
    if (type != QtFatalMsg) return;
    printDiagnostic(
        "cannot open a window, because there is no display to reach (see DISPLAY). "
        "The commands in sightline --help work without one.");
    std::_Exit(2);
}

}  // namespace

std::unique_ptr<QCoreApplication> startQt(Display display, char** argv) {
    // Qt gets none of the arguments: it would take some, such as --style and --title, as its own.
    static int programNameOnly = 1;
    QCoreApplication::setOrganizationName("Sightline");
    QCoreApplication::setApplicationName("Sightline");
    QCoreApplication::setApplicationVersion(version());
    if (display == Display::Offscreen) qputenv("QT_QPA_PLATFORM", "offscreen");
    const QtMessageHandler usual = qInstallMessageHandler(explainMissingDisplay);
    auto application = display == Display::None ? std::make_unique<QCoreApplication>(programNameOnly, argv)
                                                : std::make_unique<QApplication>(programNameOnly, argv);
    qInstallMessageHandler(usual);
    // Qt adopts the user's locale, in which C libraries would read and write decimal commas.
    std::setlocale(LC_NUMERIC, "C");
    if (display == Display::Screen) {
        QGuiApplication::setDesktopFileName("sightline");
        QGuiApplication::setWindowIcon(themedIcon("sightline"));
        applyTheme(storedTheme());
    }
    return application;
}

}  // namespace sightline
