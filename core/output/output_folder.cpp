#include "core/output/output_folder.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <QStorageInfo>
#include <csignal>
#include <set>

#include "core/base/error.h"
#include "core/files/files.h"

namespace sightline {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view draftPrefix = ".sightline-draft-";

bool isDraft(const fs::path& path) {
    return path.filename().string().starts_with(draftPrefix);
}

/// Drafts are named after their machine and process, so that one which a killed command left can be told.
std::string ownDraftPrefix() {
    return fmt::format("{}{}-", draftPrefix, QSysInfo::machineHostName().toStdString());
}

void removeAbandonedDrafts(const fs::path& folder) {
    const std::string prefix = ownDraftPrefix();
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        const std::string name = entry.path().filename();
        const int process = name.starts_with(prefix) ? std::atoi(name.c_str() + prefix.size()) : 0;
        if (process > 0 && kill(process, 0) != 0 && errno == ESRCH) fs::remove_all(entry.path(), ignored);
    }
}

std::vector<fs::path> filesBelow(const fs::path& folder, bool deep) {
    std::vector<fs::path> names;
    std::error_code ignored;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, ignored);
         entry != fs::recursive_directory_iterator(); ++entry) {
        const bool isFolder = fs::is_directory(entry->symlink_status());
        if (!deep || isDraft(entry->path())) entry.disable_recursion_pending();
        if (!isFolder) names.push_back(entry->path().lexically_relative(folder));
    }
    return names;
}

/// Beside the folder, the draft can take its place in one step. That cannot be for a mount point or a working folder.
bool canBeSwapped(const fs::path& folder) {
    if (!fs::exists(folder)) return true;
    return access(folder.parent_path().c_str(), W_OK) == 0 && !liesWithin(fs::current_path(), folder) &&
           QStorageInfo(QString::fromStdString(folder)).rootPath().toStdString() != folder;
}

}  // namespace

OutputFolder::OutputFolder(const fs::path& folder, OutputRule rule, Kind kind) : rule_(std::move(rule)), kind_(kind) {
    std::error_code error;
    folder_ = fs::weakly_canonical(fs::absolute(folder / ""), error);
    if (error) throw InputError(folder, "cannot write here: " + error.message());
    if (!folder_.has_filename()) folder_ = folder_.parent_path();
    if (fs::exists(folder_) && !fs::is_directory(folder_)) throw InputError(folder, "is a file, not a folder");
    if (kind == Kind::Recordings) requireApart();

    const fs::path place = canBeSwapped(folder_) ? folder_.parent_path() : folder_;
    createFolder(place);
    removeAbandonedDrafts(place);
    draft_.emplace(QString::fromStdString(place / fmt::format("{}{}-XXXXXX", ownDraftPrefix(), getpid())));
    if (!draft_->isValid()) throw InputError(folder, "cannot write here: " + draft_->errorString().toStdString());
}

fs::path OutputFolder::file(const fs::path& name) const {
    rule_.requireWritable(folder_ / name, name);
    return draft() / name;
}

std::vector<fs::path> OutputFolder::present() const {
    return filesBelow(folder_, kind_ == Kind::Recordings);
}

void OutputFolder::requireApart() const {
    for (const fs::path& input : rule_.inputs) {
        if (fs::is_directory(input) && (liesWithin(input, folder_) || liesWithin(folder_, input))) {
            throw InputError(
                folder_,
                fmt::format("would mix with the input, which is never overwritten. Choose a folder apart from {}",
                            input.string()));
        }
    }
    const std::vector<fs::path> names = present();
    const auto own = [&](const fs::path& name) { return rule_.owns(folder_ / name, name); };
    if (rule_.overwrite || names.empty() || std::ranges::any_of(names, own)) return;
    throw InputError(
        folder_, fmt::format("holds files that {} did not write, such as {}. Choose a new folder, or add --overwrite",
                             rule_.command, names.front().string()));
}

bool OutputFolder::swapIn() {
    if (draft().parent_path() == folder_) return false;
    if (fs::exists(folder_)) {
        fs::permissions(draft(), fs::status(folder_).permissions());
        return renameat2(AT_FDCWD, draft().c_str(), AT_FDCWD, folder_.c_str(), RENAME_EXCHANGE) == 0;
    }
    // A draft is private, and the finished folder should be as any other that is made here.
    fs::create_directory(folder_);
    return swapIn();
}

std::size_t OutputFolder::commit() {
    const std::vector<fs::path> drafted = filesBelow(draft(), true);
    for (const fs::path& name : drafted) rule_.requireWritable(folder_ / name, name);
    for (const fs::path& name : drafted) rule_.markAsOwn(draft() / name, name);

    const std::set<fs::path> replaced(drafted.begin(), drafted.end());
    std::vector<fs::path> stale;
    std::size_t others = 0;
    for (const fs::path& name : present()) {
        if (replaced.contains(name)) continue;
        const auto isThis = [&](const fs::path& input) {
            std::error_code ignored;
            return fs::equivalent(input, folder_ / name, ignored);
        };
        if (rule_.owns(folder_ / name, name) && std::ranges::none_of(rule_.inputs, isThis)) {
            stale.push_back(name);
        } else {
            ++others;
        }
    }
    const bool holdsNothingElse = others == 0 && (kind_ == Kind::Recordings || !fs::exists(folder_));
    if (!holdsNothingElse || !swapIn()) {
        for (const fs::path& name : stale) fs::remove(folder_ / name);
        for (const fs::path& name : drafted) {
            createFolder((folder_ / name).parent_path());
            fs::rename(draft() / name, folder_ / name);
        }
    }
    draft_->remove();
    return others;
}

}  // namespace sightline
