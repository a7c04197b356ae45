#include "widgets/study/workspace/import_dialog.h"

#include "study/store/store.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"

namespace sightline::study {

ImportDialog::ImportDialog(const std::vector<std::string>& files, QWidget* parent)
    : QDialog(parent), folder_(std::filesystem::path(files.front()).replace_extension() += "-study") {
    setWindowTitle("Import answers");
    setAttribute(Qt::WA_DeleteOnClose);
    settings_.files = files;
    const SettingList settings =
        without(settings_.describe(), {"files"}) +
        SettingList{Setting("out", &folder_, "New study", "A folder that is new or empty.").folder()};
    QPushButton* start = primaryButton("Import");
    QPushButton* cancel = button("Cancel");
    // Enter in a field only takes its text.
    for (QPushButton* each : {start, cancel}) each->setAutoDefault(false);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plainLabel(
        "Each row is one trial. Columns that you leave empty are looked for under their usual names.", TextRole::Hint));
    layout->addWidget(new SettingsForm(settings));
    layout->addWidget(new JobBar(job_));
    layout->addWidget(row({nullptr, cancel, start}));

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(&job_, &Job::runningChanged, start, &QWidget::setDisabled);
    connect(start, &QPushButton::clicked, this, [this] {
        job_.start(
            [settings = settings_, folder = folder_](const Progress& progress) {
                createStudy(folder, importAnswers(settings, progress).study);
                return folder;
            },
            [this](const std::filesystem::path& folder) {
                emit imported(qString(folder));
                accept();
            });
    });
}

}  // namespace sightline::study
