#include "app/cli/command_line.h"

#include <fmt/format.h>

#include <csignal>

#include "app/cli/start_qt.h"
#include "app/cli/terminal.h"
#include "core/base/error.h"
#include "core/base/notice.h"
#include "core/process/own_methods.h"
#include "core/process/version.h"

namespace sightline {
namespace {

const Progress* interruptible = nullptr;

/// The first Ctrl+C, or a request to end, cancels cleanly, and a second one kills.
void cancelOnInterrupt(const Progress& progress) {
    interruptible = &progress;
    struct sigaction action {};
    action.sa_handler = [](int) { interruptible->cancel(); };
    action.sa_flags = SA_RESETHAND;
    for (const int signal : {SIGINT, SIGTERM}) sigaction(signal, &action, nullptr);
}

int run(const Command& command, std::vector<std::string> arguments, char** argv) {
    const bool helpOnly = std::ranges::count(arguments, "--help") + std::ranges::count(arguments, "-h") > 0;
    const Display display = command.opensWindow ? Display::Screen : command.draws ? Display::Offscreen : Display::None;
    const auto application = startQt(helpOnly ? Display::None : display, argv);
    static const Progress progress = terminalProgress();
    if (!command.opensWindow) cancelOnInterrupt(progress);
    setProgramGate([arguments](const OwnMethod& program, const Progress&) {
        const auto spellsItOut = [&](const std::string& word) {
            return word.find("program:" + program.source) != std::string::npos;
        };
        return std::ranges::any_of(arguments, spellsItOut) || isAddedProgram(program);
    });
    Invocation invocation(command, std::move(arguments), progress);
    listenToNotices([](const std::string& message) { printDiagnostic("warning: " + message); });
    const Json result = command.run(invocation);
    invocation.markOutputs();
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

}  // namespace

int runCommandLine(const std::vector<Command>& commands, const Command& studio, int argc, char** argv) {
    const std::vector<std::string> words = commandFirst({argv + 1, argv + argc});
    const auto openStudio = [&] { return exitCodeOf([&] { return run(studio, words, argv); }); };
    if (words.empty()) return openStudio();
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
    if (!help && group.empty()) {
        std::error_code unreadable;
        if (words[0].find_first_of("./-") != std::string::npos || std::filesystem::exists(words[0], unreadable))
            return openStudio();
        printDiagnostic(fmt::format("\"{}\" is neither a command nor a file. See sightline --help", words[0]));
        return 2;
    }
    fmt::print(help ? stdout : stderr, "{}", overallHelp(group.empty() ? commands : group));
    return help ? 0 : 2;
}

}  // namespace sightline
