#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/progress.h"
#include "core/files/json.h"
#include "core/output/output_folder.h"
#include "core/settings/settings.h"

namespace sightline {

class Invocation;

struct Command {
    /// May have two words, such as "study new".
    std::string name;
    std::string summary;
    /// The result is printed as JSON or as lines of text. Null prints nothing.
    std::function<Json(Invocation&)> run;
    /// It draws text or plots, and so gets a QApplication that needs no display.
    bool draws = false;
    /// It shows a window, and so gets a themed QApplication on the real display.
    bool opensWindow = false;
};

/// Thrown by `Invocation::parse` for --help.
struct HelpRequested : std::exception {
    explicit HelpRequested(std::string text) : text(std::move(text)) {}
    std::string text;
};

/// One run of a command.
class Invocation {
public:
    Invocation(const Command& command, std::vector<std::string> arguments, Progress progress);

    /// Writes the arguments into `settings` and handles --json, --threads, --help and, beside --out, --overwrite.
    /// It may be called again, to lay the flags over a preset that the first call chose.
    void parse(const SettingList& settings);

    /// Whether the command line gave the setting with this key.
    [[nodiscard]] bool gave(const std::string& key) const;
    [[nodiscard]] bool wantsJson() const { return json_; }
    /// Shown on standard error, and cancelled by Ctrl+C.
    [[nodiscard]] const Progress& progress() const { return progress_; }
    void warn(const std::string& message) const;

    /// Its inputs are whatever the arguments name, other than --out and `output`.
    [[nodiscard]] OutputRule outputRule(const std::filesystem::path* output = nullptr) const;
    /// Call it before the work for each file that the command will write, with the setting's own member if it has one.
    /// An empty path is none. A folder of results is an OutputFolder instead.
    void claim(const std::filesystem::path& file);
    /// After the command has succeeded.
    void markOutputs() const;

private:
    void assign(const Setting& setting, const std::string& name, const std::vector<std::string>& words);

    const Command& command_;
    std::vector<std::string> arguments_;
    std::vector<std::string> given_;
    /// What the arguments name, each with its member if that is a path.
    std::vector<std::pair<std::filesystem::path, const std::filesystem::path*>> named_;
    std::vector<std::filesystem::path> claimed_;
    Progress progress_;
    bool overwrite_ = false;
    bool json_ = false;
    int threads_ = 0;
};

}  // namespace sightline
