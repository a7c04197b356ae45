#include "privacy/recording/recording_folder.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <atomic>
#include <map>
#include <set>

#include "core/files/files.h"
#include "core/process/parallel.h"
#include "privacy/recording/device_files.h"
#include "privacy/recording/kinds/file_kind.h"

namespace sightline {
namespace {

namespace fs = std::filesystem;

/// Hidden files, such as macOS's ._ copies, are left out. Links are followed, but to no folder twice.
void findRecordingFiles(const fs::path& root, const fs::path& below, std::set<fs::path>& visited,
                        std::vector<fs::path>& found) {
    static const std::set<std::string> extensions = {".csv", ".tsv", ".txt", ".bvh", ".bsor"};
    std::error_code error;
    if (!visited.insert(fs::canonical(root / below, error)).second) return;
    for (const fs::directory_entry& entry : fs::directory_iterator(root / below, error)) {
        const fs::path relative = below / entry.path().filename();
        std::error_code ignored;
        if (relative.filename().string().starts_with('.')) continue;
        if (entry.is_directory(ignored)) findRecordingFiles(root, relative, visited, found);
        if (!entry.is_regular_file(ignored) || !extensions.contains(lowerExtension(relative))) continue;
        if (!QByteArrayView(relative.c_str()).isValidUtf8())
            throw InputError(entry.path(), "its name is not UTF-8. Rename it");
        found.push_back(relative);
    }
    if (error) throw InputError(root / below, "cannot read this folder: " + error.message());
}

std::vector<fs::path> recordingFilesBelow(const fs::path& folder) {
    std::set<fs::path> visited;
    std::vector<fs::path> found;
    findRecordingFiles(folder, {}, visited, found);
    if (found.empty()) throw InputError(folder, "holds no .csv, .tsv, .txt, .bvh or .bsor file");
    std::ranges::sort(found);
    return found;
}

/// A near miss is the one to name, since it may be a damaged recording.
std::string passedOverNote(const std::vector<UnknownLayout>& faults) {
    if (faults.size() == 1) return fmt::format("passed over {}", faults[0].what());
    const auto nearMiss = std::ranges::find_if(faults, &UnknownLayout::isNearMiss);
    const std::string count = fmt::format("passed over {} tables in no known layout, such as ", faults.size());
    return count + (nearMiss == faults.end() ? faults[0].file.string() : nearMiss->what());
}

}  // namespace

RecordingFolder::RecordingFolder(const fs::path& path, std::optional<ColumnMapping> mapping, const Progress& progress)
    : mapping_(std::move(mapping)) {
    std::error_code ignored;
    if (!fs::is_directory(path, ignored)) {
        root_ = path.parent_path();
        sources_.push_back({recordingName(root_, {path.filename()}), {path.filename()}});
        return;
    }
    root_ = path;
    const std::vector<fs::path> files = recordingFilesBelow(path);
    std::vector<std::optional<UnknownLayout>> verdicts(files.size());
    parallelFor(static_cast<int>(files.size()), [&](int i) {
        progress.throwIfCancelled();
        try {
            requireKnownStart(root_ / files[i], mapping_);
        } catch (const UnknownLayout& unknown) {
            verdicts[i] = unknown;
        }
    });
    std::vector<fs::path> known;
    std::vector<UnknownLayout> faults;
    for (std::size_t i = 0; i < files.size(); ++i) {
        (verdicts[i] ? otherTables_ : known).push_back(files[i]);
        if (verdicts[i]) faults.push_back(*verdicts[i]);
    }
    if (known.empty()) {
        // The largest table is the likeliest to be a recording, and so the one to ask a mapping for.
        throw std::ranges::max(faults, {},
                               [&](const UnknownLayout& fault) { return fs::file_size(fault.file, ignored); });
    }
    if (!faults.empty()) notes_.push_back(passedOverNote(faults));
    for (const std::vector<fs::path>& group : groupDeviceFiles(known))
        sources_.push_back({recordingName(root_, group), group});
}

void RecordingFolder::label(const std::string& pattern) {
    std::vector<std::string> names;
    std::ranges::transform(sources_, std::back_inserter(names), &RecordingSource::name);
    const std::vector<RecordingLabel> labels = labelsOf(names, pattern);
    for (std::size_t i = 0; i < labels.size(); ++i) sources_[i].label = labels[i];
}

std::string RecordingFolder::describePeople() const {
    std::vector<RecordingLabel> labels;
    std::ranges::transform(sources_, std::back_inserter(labels), &RecordingSource::label);
    return sightline::describePeople(labels);
}

Dataset RecordingFolder::read(std::size_t source, const Progress& progress) const {
    Dataset dataset;
    dataset.recordings = readRecordingFiles(root_, sources_.at(source).files, mapping_, progress);
    dataset.notes = dataset.recordings.front().notes;
    for (Recording& recording : dataset.recordings) {
        recording.person = sources_[source].label.person;
        recording.scene = sources_[source].label.scene;
    }
    return dataset;
}

std::vector<std::string> RecordingFolder::forEach(const std::function<void(std::size_t, Dataset)>& use,
                                                  const Progress& progress) const {
    const int count = static_cast<int>(sources_.size());
    std::vector<std::vector<std::string>> notesBySource(count);
    // Faults are kept and raised in the files' order, so that the message does not depend on the threads.
    std::vector<std::exception_ptr> faults(count);
    std::atomic<int> firstFault = count;
    std::atomic<int> done = 0;
    parallelFor(count, [&](int i) {
        if (i > firstFault) return;
        try {
            Dataset dataset = read(i, progress);
            notesBySource[i] = dataset.notes;
            use(i, std::move(dataset));
        } catch (const InputError&) {
            faults[i] = std::current_exception();
            firstFault = std::min<int>(firstFault, i);
        }
        progress.report(++done / static_cast<double>(count), "Reading recordings");
    });
    std::vector<std::string> all = notes_;
    for (int i = 0; i < count; ++i) {
        if (faults[i]) std::rethrow_exception(faults[i]);
        std::ranges::move(notesBySource[i], std::back_inserter(all));
    }
    return foldNotes(all);
}

std::vector<std::string> foldNotes(const std::vector<std::string>& notes) {
    static const QRegularExpression fileAndNumbers(R"(^.*?\.\w{3,4}: |[\d.]+)");
    std::vector<std::pair<std::string, int>> kinds;
    std::map<QString, std::size_t> kindOfRemark;
    for (const std::string& note : notes) {
        const auto [kind, isNew] =
            kindOfRemark.try_emplace(QString::fromStdString(note).remove(fileAndNumbers), kinds.size());
        if (isNew) kinds.emplace_back(note, 0);
        ++kinds[kind->second].second;
    }
    std::vector<std::string> folded;
    folded.reserve(kinds.size());
    for (const auto& [note, count] : kinds)
        folded.push_back(count == 1 ? note : fmt::format("{} (likewise in {} more)", note, count - 1));
    return folded;
}

}  // namespace sightline
