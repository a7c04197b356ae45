#include "widgets/train/apply_panel.h"

#include "learning/playback/playback.h"
#include "scene/project/document.h"
#include "widgets/common/parts.h"
#include "widgets/train/policy_box.h"
#include "widgets/train/user_view_row.h"

namespace sightline {

ApplyPanel::ApplyPanel(Document& document, const RunBook& book)
    : document_(document), book_(book), policy_(policyBox(book, "applied_policy", "shipped")), views_(new UserViewRow) {
    QPushButton* applyButton =
        primaryButton(tr("Apply to scene"), "check",
                      tr("Moves the open scene's holograms to where this policy puts them. It can be undone."));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(views_, 1);
    layout->addWidget(row({plainLabel(tr("Policy")), policy_, nullptr, applyButton}));

    connect(applyButton, &QPushButton::clicked, this, &ApplyPanel::apply);
    connect(policy_, &QComboBox::currentIndexChanged, this, &ApplyPanel::preview);
    connect(&document, &Document::changed, this, &ApplyPanel::preview);
    connect(&book, &RunBook::runsChanged, this, [this] {
        if (book_.current() != nullptr) policy_->setCurrentText(qString(book_.current()->name));
    });
    connect(&applyJob_, &Job::failed, this, [this](const QString& message) { showError(this, message); });
}

void ApplyPanel::showEvent(QShowEvent* /*event*/) {
    preview();
}

void ApplyPanel::preview() {
    if (!isVisible()) return;
    previewJob_.startNext(
        [scene = document_.scene(), policy = book_.policyNamed(policy_->currentText().toStdString()),
         width = views_->pictureWidth(document_.scene().users.size())](const Progress& progress) {
            return pictureUsers(settledScene(scene, policy, progress), width, true);
        },
        [this](const std::vector<UserPicture>& pictures) { views_->setPictures(pictures); });
}

void ApplyPanel::apply() {
    const QString name = policy_->currentText();
    applyJob_.start([scene = document_.scene(), policy = book_.policyNamed(name.toStdString())](
                        const Progress& progress) { return settledScene(scene, policy, progress).holograms; },
                    [this, name](const std::vector<Hologram>& placed) { document_.applyPolicy(name, placed); });
}

}  // namespace sightline
