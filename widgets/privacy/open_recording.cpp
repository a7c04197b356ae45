#include "widgets/privacy/open_recording.h"

#include <QInputDialog>
#include <QStandardPaths>

#include "widgets/common/job.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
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

/// The answer is kept as a mapping file, so that Replay, studies and copied commands can name it.
void askForFact(QWidget* parent, Job& job, const std::filesystem::path& path, const MissingFact& missing,
                const DatasetOpened& done) {
    const bool isRate = missing.key == "rate";
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(isRate ? "Rate in Hz" : "Length unit");
    dialog->setLabelText("<p>" + QString(missing.what()).section(". Give ", 0, 0).toHtmlEscaped() + ".</p>" +
                         dialog->windowTitle() + ":");
    dialog->setComboBoxItems(isRate ? QStringList{"10", "30", "50", "60", "90"} : QStringList{"cm", "mm", "m"});
    dialog->setComboBoxEditable(isRate);
    QObject::connect(dialog, &QInputDialog::textValueSelected, parent,
                     [=, &job, key = missing.key](const QString& answer) {
                         attempt(parent, [&] {
                             ReadSettings reading;
                             const Setting fact = only(reading.describe(), {key})[0];
                             fact.setText(answer.toStdString());
                             const std::filesystem::path file =
                                 toPath(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)) /
                                 "mappings" / (key + "-" + fact.text() + ".json");
                             saveMapping(file, reading.mapping().value_or(ColumnMapping()));
                             openDataset(parent, job, path, file, done);
                         });
                     });
    dialog->open();
}

}  // namespace

void openDataset(QWidget* parent, Job& job, const std::filesystem::path& path, const std::filesystem::path& mappingFile,
                 const DatasetOpened& done) {
    using Outcome = std::variant<Dataset, TablePreview, MissingFact>;
    job.start(
        [=](const Progress& progress) -> Outcome {
            try {
                return readDataset(path, ReadSettings{mappingFile}.mapping(), progress);
            } catch (const UnknownLayout& unknown) {
                return previewTable(unknown.file);
            } catch (const MissingFact& missing) {
                return missing;
            }
        },
        [=, &job](Outcome outcome) {
            if (auto* dataset = std::get_if<Dataset>(&outcome)) return done(std::move(*dataset), mappingFile);
            if (const auto* missing = std::get_if<MissingFact>(&outcome))
                return askForFact(parent, job, path, *missing, done);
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
