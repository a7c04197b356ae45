#include "app/cli/command_line.h"

#include <fmt/format.h>

#include <QApplication>
#include <clocale>
#include <csignal>

#include "app/cli/terminal.h"
#include "scene/support/error.h"
#include "scene/support/version.h"

namespace sightline {
namespace {

const Progress* interruptible = nullptr;

/// The first Ctrl+C cancels cleanly, and a second one kills.
void cancelOnInterrupt(const Progress& progress) {
    interruptible = &progress;
    struct sigaction action {};
    action.sa_handler = [](int) { interruptible->cancel(); };
    action.sa_flags = SA_RESETHAND;
    sigaction(SIGINT, &action, nullptr);
}

std::unique_ptr<QCoreApplication> startQt(const Command& command, char** argv) {
    // Qt gets none of the arguments: it would take some, such as --style and --title, as its own.
    static int programNameOnly = 1;
    if (!command.draws) return std::make_unique<QCoreApplication>(programNameOnly, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_LOGGING_RULES", "default.warning=false;qt.qpa.*=false");
    return std::make_unique<QApplication>(programNameOnly, argv);
}

int run(const Command& command, std::vector<std::string> arguments, char** argv) {
    const auto application = startQt(command, argv);
    // Qt adopts the user's locale, in which C libraries would read and write decimal commas.
    std::setlocale(LC_NUMERIC, "C");
    static const Progress progress = terminalProgress();
    cancelOnInterrupt(progress);
    Invocation invocation(command, std::move(arguments), progress);
    const Json result = command.run(invocation);
    clearProgressLine();
    if (!result.is_null()) fmt::print("{}", invocation.wantsJson() ? toText(result) + "\n" : readableResult(result));
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
    return 0;
}

/// Moves --json and --threads from before the command's name to after it.
std::vector<std::string> commandFirst(std::vector<std::string> words) {
    auto name = words.begin();
    while (name != words.end() && (*name == "--json" || name->starts_with("--threads"))) {
        name += *name == "--threads" && name + 1 != words.end() ? 2 : 1;
    }
    std::rotate(words.begin(), name, words.end());
    return words;
}

}  // namespace

int exitCodeOf(const std::function<int()>& work) {
    try {
        return work();
    } catch (const HelpRequested& help) {
        fmt::print("{}", help.text);
        return 0;
    } catch (const Cancelled&) {
        printDiagnostic("interrupted");
        return 130;
    } catch (const InputError& error) {
        printDiagnostic(error.what());
        return 2;
    } catch (const std::exception& error) {
        printDiagnostic(error.what());
        return 1;
    }
}

std::optional<int> runCommandLine(const std::vector<Command>& commands, int argc, char** argv) {
    const std::vector<std::string> words = commandFirst({argv + 1, argv + argc});
    if (words.empty()) return std::nullopt;
    for (std::size_t count = std::min<std::size_t>(2, words.size()); count > 0; --count) {
        const std::string name = count == 2 ? words[0] + " " + words[1] : words[0];
        const auto command = std::ranges::find(commands, name, &Command::name);
        if (command == commands.end()) continue;
        return exitCodeOf([&] { return run(*command, {words.begin() + count, words.end()}, argv); });
    }
    if (words[0] == "--version") {
        fmt::print("Sightline {}\n", version());
        return 0;
    }
    std::vector<Command> group;
    std::ranges::copy_if(commands, std::back_inserter(group),
                         [&](const Command& command) { return command.name.starts_with(words[0] + " "); });
    const bool help = words[0] == "help" || words.back() == "--help" || words.back() == "-h";
    if (!help && group.empty()) return std::nullopt;
    fmt::print(help ? stdout : stderr, "{}", overallHelp(group.empty() ? commands : group));
    return help ? 0 : 2;
}

}  // namespace sightline
