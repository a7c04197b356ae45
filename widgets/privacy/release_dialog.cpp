#include "widgets/privacy/release_dialog.h"

#include "widgets/common/parts.h"
#include "widgets/common/settings_form.h"

namespace sightline {

ReleaseDialog::ReleaseDialog(std::filesystem::path& folder, ReleaseSettings& settings, const QString& defence,
                             QWidget* parent)
    : QDialog(parent) {
    setWindowTitle("Release");
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(520);
    auto* form = new SettingsForm(
        SettingList{Setting("out", &folder, "Folder", "A new or empty folder, which is the one to publish.").folder()} +
        settings.describe());
    QLabel* problem = plainLabel({}, TextRole::Error);
    QPushButton* release = primaryButton("Release", "save");
    QPushButton* cancel = button("Cancel");
    release->setDefault(true);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(release, &QPushButton::clicked, this,
            [this, &folder, problem] { folder.empty() ? problem->setText("Choose a folder.") : accept(); });
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plainLabel("The recordings get new pseudonyms, an even clock, trimmed ends and the defence \"" +
                                     defence +
                                     "\". The key to the pseudonyms is saved beside the folder: never publish it.",
                                 TextRole::Hint));
    layout->addWidget(form);
    layout->addWidget(problem);
    layout->addStretch();
    layout->addWidget(row({nullptr, cancel, release}));
}

}  // namespace sightline
