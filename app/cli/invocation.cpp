#include <fmt/format.h>

#include <QCommandLineParser>
#include <algorithm>

#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/base/error.h"
#include "core/process/parallel.h"

namespace sightline {
namespace {

QStringList optionNames(const Setting& setting) {
    const QString flag = QString::fromStdString(setting.flag());
    if (setting.is<bool>()) return {flag, "no-" + flag};
    return {flag};
}

std::vector<std::string> toStdStrings(const QStringList& words) {
    std::vector<std::string> result;
    for (const QString& word : words) result.push_back(word.toStdString());
    return result;
}

}  // namespace

Invocation::Invocation(const Command& command, std::vector<std::string> arguments, Progress progress)
    : command_(command), arguments_(std::move(arguments)), progress_(std::move(progress)) {}

void Invocation::parse(const SettingList& settings) {
    SettingList all = settings;
    if (std::ranges::count(all, "out", &Setting::key) > 0 && std::ranges::count(all, "overwrite", &Setting::key) == 0) {
        all.emplace_back("overwrite", &overwrite_, "Overwrite", "Also replace files that this command did not write.");
    }
    all = all +
          SettingList{Setting("json", &json_, "JSON", "Print the result as one JSON object."),
                      Setting("threads", &threads_, "Threads", "Threads to use; 0 uses every core.").between(0, 1024)};
    QCommandLineParser parser;
    parser.addOption(QCommandLineOption(QStringList{"h", "help"}));
    for (const Setting& setting : all) {
        if (setting.isPositional) continue;
        for (const QString& name : optionNames(setting))
            parser.addOption({name, "", setting.is<bool>() ? "" : "value"});
    }
    QStringList words = {"sightline"};
    for (const std::string& argument : arguments_) words << QString::fromStdString(argument);
    const bool understood = parser.parse(words);
    if (parser.isSet("help")) throw HelpRequested(commandHelp(command_, all));
    const std::string seeHelp = fmt::format("See sightline {} --help", command_.name);
    if (!understood) throw InputError(parser.errorText().toStdString() + " " + seeHelp);

    QStringList positionals = parser.positionalArguments();
    for (const Setting& setting : all) {
        const std::string name = argumentName(setting);
        if (setting.isPositional) {
            const qsizetype count = setting.is<std::vector<std::string>>() ? positionals.size() : 1;
            assign(setting, name, toStdStrings(positionals.mid(0, count)));
            positionals = positionals.mid(count);
        } else if (setting.is<bool>()) {
            const QStringList names = optionNames(setting);
            for (const QString& option : parser.optionNames()) {
                if (names.contains(option)) assign(setting, name, {option == names[0] ? "true" : "false"});
            }
        } else {
            assign(setting, name, toStdStrings(parser.values(optionNames(setting)[0])));
        }
        if (setting.isRequired && !gave(setting.key)) throw InputError(fmt::format("{} is missing. {}", name, seeHelp));
    }
    if (!positionals.empty()) {
        throw InputError(fmt::format("unexpected argument \"{}\". {}", positionals[0].toStdString(), seeHelp));
    }
    setThreadLimit(threads_);
}

void Invocation::assign(const Setting& setting, const std::string& name, const std::vector<std::string>& words) {
    if (words.empty()) return;
    try {
        const bool list = setting.is<std::vector<std::string>>() || setting.is<std::vector<double>>();
        if (list && setting.isPositional) {
            setting.setValue(words);
        } else {
            setting.setText(list ? fmt::format("{}", fmt::join(words, ",")) : words.back());
        }
    } catch (const InputError& error) {
        throw InputError(name + ": " + error.what());
    }
    given_.push_back(setting.key);
    if (setting.key == "out") return;
    const std::filesystem::path* member =
        setting.is<std::filesystem::path>() ? std::get<std::filesystem::path*>(setting.target) : nullptr;
    // Text such as a scenario or a world may name a file too.
    for (const Json& value : setting.value()) {
        if (value.is_string()) named_.emplace_back(value.get<std::string>(), member);
    }
}

OutputRule Invocation::outputRule(const std::filesystem::path* output) const {
    OutputRule rule{.command = command_.name, .overwrite = overwrite_};
    for (const auto& [path, member] : named_) {
        std::error_code ignored;
        if ((member == nullptr || member != output) && exists(path, ignored)) rule.inputs.push_back(path);
    }
    return rule;
}

void Invocation::claim(const std::filesystem::path& file) {
    if (file.empty()) return;
    outputRule(&file).requireWritable(file);
    claimed_.push_back(file);
}

void Invocation::markOutputs() const {
    for (const std::filesystem::path& file : claimed_) outputRule().markAsOwn(file);
}

bool Invocation::gave(const std::string& key) const {
    return std::ranges::find(given_, key) != given_.end();
}

void Invocation::warn(const std::string& message) const {
    printDiagnostic("warning: " + message);
}

}  // namespace sightline
