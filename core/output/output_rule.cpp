#include "core/output/output_rule.h"

#include <fmt/format.h>
#include <sys/xattr.h>

#include <set>

#include "core/base/error.h"
#include "core/files/files.h"

namespace sightline {
namespace {

/// An extended attribute, since a released recording has no room for a note. Where the file system keeps none, nothing
/// is a command's own, which errs on the safe side.
constexpr const char* markAttribute = "user.sightline.output";

std::string markOf(const std::string& command, const std::filesystem::path& file, const std::filesystem::path& name) {
    std::error_code ignored;
    return fmt::format("{}\n{}\n{}\n{}", command, name.string(), file_size(file, ignored),
                       last_write_time(file, ignored).time_since_epoch().count());
}

/// These can hold no recording, project, run or study.
bool isRendering(const std::filesystem::path& file) {
    static const std::set<std::string> extensions = {".png", ".svg", ".pdf", ".mp4", ".y4m"};
    return extensions.contains(lowerExtension(file));
}

}  // namespace

bool liesWithin(const std::filesystem::path& path, const std::filesystem::path& folder) {
    if (path.empty() || folder.empty()) return false;
    std::error_code ignored;
    const std::filesystem::path below = relative(absolute(path), absolute(folder), ignored);
    return !below.empty() && *below.begin() != "..";
}

bool OutputRule::owns(const std::filesystem::path& file, const std::filesystem::path& name) const {
    const std::string wanted = markOf(command, file, name);
    std::string found(wanted.size(), '\0');
    return getxattr(file.c_str(), markAttribute, found.data(), found.size()) == std::ssize(found) && found == wanted;
}

void OutputRule::markAsOwn(const std::filesystem::path& file, const std::filesystem::path& name) const {
    const std::string mark = markOf(command, file, name);
    setxattr(file.c_str(), markAttribute, mark.data(), mark.size(), 0);
}

void OutputRule::requireWritable(const std::filesystem::path& file, const std::filesystem::path& name) const {
    std::error_code ignored;
    if (is_directory(file, ignored)) throw InputError(file, "is a folder, not a file");
    // A pipe or a device is written to, not replaced.
    if (!is_regular_file(file, ignored)) return;
    const bool own = owns(file, name);
    const bool replaceable = own || isRendering(file);
    for (const std::filesystem::path& input : inputs) {
        if (equivalent(input, file, ignored) || (!replaceable && liesWithin(file, input))) {
            throw InputError(file, "is part of the input, which is never overwritten");
        }
    }
    if (replaceable || overwrite || file_size(file, ignored) == 0) return;
    throw InputError(
        file,
        fmt::format("would be replaced, and is not as {} left it. Choose another name, or add --overwrite", command));
}

}  // namespace sightline
