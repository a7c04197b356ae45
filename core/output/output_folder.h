#pragma once

#include <QTemporaryDir>
#include <optional>

#include "core/output/output_rule.h"

namespace sightline {

/// A folder of results that appears whole or not at all. Write into `draft()`, then `commit`.
/// What the same command wrote there before goes, and other files stay.
class OutputFolder {
public:
    enum class Kind {
        /// Tables and figures, which may lie beside anything.
        Results,
        /// Recordings, which mislead if they mix with others: the folder must be apart from the input, and new, empty
        /// or the command's own.
        Recordings
    };

    /// Throws an InputError at once for what can be known before the work.
    OutputFolder(const std::filesystem::path& folder, OutputRule rule, Kind kind = Kind::Results);

    /// A hidden folder, which is removed unless it is committed.
    [[nodiscard]] std::filesystem::path draft() const { return draft_->path().toStdString(); }

    /// Where to draft the file of this name. Called before long work, it refuses early.
    [[nodiscard]] std::filesystem::path file(const std::filesystem::path& name) const;

    /// Throws before it changes anything if the rule forbids one of the files. Returns how many others stay.
    std::size_t commit();

private:
    /// The files that the folder holds now, by their paths within it.
    [[nodiscard]] std::vector<std::filesystem::path> present() const;
    void requireApart() const;
    bool swapIn();

    std::filesystem::path folder_;
    OutputRule rule_;
    Kind kind_;
    std::optional<QTemporaryDir> draft_;
};

}  // namespace sightline
