#include "widgets/privacy/open_recording.h"

#include "widgets/common/job.h"
#include "widgets/common/parts.h"
#include "widgets/privacy/mapping_dialog.h"

namespace sightline {
namespace {

void askForMapping(QWidget* parent, Job& job, const std::filesystem::path& path, TablePreview preview,
                   const ColumnMapping& start, const DatasetOpened& done) {
    auto* dialog = new MappingDialog(std::move(preview), start, parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(dialog, &QDialog::accepted, parent,
                     [=, &job] { openDataset(parent, job, path, dialog->mappingFile(), done); });
    dialog->open();
}

}  // namespace

void openDataset(QWidget* parent, Job& job, const std::filesystem::path& path, const std::filesystem::path& mappingFile,
                 const DatasetOpened& done) {
    using Outcome = std::variant<Dataset, TablePreview>;
    job.start(
        [=](const Progress& progress) -> Outcome {
            try {
                return readDataset(path, ReadSettings{mappingFile}.mapping(), progress);
            } catch (const UnknownLayout& unknown) {
                return previewTable(unknown.file);
            }
        },
        [=, &job](Outcome outcome) {
            if (auto* dataset = std::get_if<Dataset>(&outcome)) return done(std::move(*dataset), mappingFile);
            const TablePreview& preview = std::get<TablePreview>(outcome);
            askForMapping(parent, job, path, preview, proposeMapping(preview.columns), done);
        });
}

void remapDataset(QWidget* parent, Job& job, const std::filesystem::path& path, const std::filesystem::path& table,
                  const ColumnMapping& start, const DatasetOpened& done) {
    job.start([table](const Progress&) { return previewTable(table); },
              [=, &job](TablePreview preview) { askForMapping(parent, job, path, std::move(preview), start, done); });
}

void openRecording(QWidget* parent, const std::filesystem::path& path, const RecordingOpened& done) {
    const QString name = "open recording";
    auto* job = parent->findChild<Job*>(name, Qt::FindDirectChildrenOnly);
    if (job == nullptr) {
        job = new Job(parent);
        job->setObjectName(name);
        QObject::connect(job, &Job::failed, parent, [parent](const QString& message) { showError(parent, message); });
    }
    openDataset(parent, *job, path, {}, [=](Dataset dataset, const std::filesystem::path& mappingFile) {
        attempt(parent, [&] { done(onlyRecording(std::move(dataset), path), mappingFile); });
    });
}

}  // namespace sightline
