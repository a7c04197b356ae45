#include "widgets/train/run_list.h"

#include <QInputDialog>
#include <QListWidget>
#include <QMessageBox>

#include "core/files/files.h"
#include "learning/federation/update_privacy.h"
#include "learning/policies/onnx_export.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"

namespace sightline {

RunList::RunList(RunBook& book)
    : book_(book),
      list_(new QListWidget),
      open_(button(tr("Open…"), {}, tr("Adds a run from its folder."))),
      resume_(button(tr("Resume"), {}, tr("Takes the chosen run on from its last checkpoint."))),
      export_(button(tr("ONNX…"), {}, tr("Writes the chosen run's policy as an ONNX model."))),
      rename_(button(tr("Rename…"))),
      delete_(button(tr("Delete…"), {}, tr("Removes the chosen run from the disk."))) {
    list_->setObjectName("runs");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFixedHeight(5 * fontMetrics().height());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(list_);
    layout->addWidget(row({open_, resume_, export_}));
    layout->addWidget(row({rename_, delete_}));

    connect(&book, &RunBook::runsChanged, this, &RunList::refresh);
    connect(&book.job(), &Job::runningChanged, this, &RunList::refresh);
    connect(list_, &QListWidget::currentRowChanged, this, [this](int index) { book_.setCurrent(std::max(index, 0)); });
    connect(list_, &QListWidget::itemChanged, this,
            [this](QListWidgetItem* item) { book_.setPlotted(list_->row(item), item->checkState() == Qt::Checked); });
    connect(open_, &QPushButton::clicked, this, [this] {
        if (const auto folder = askFolder(this, tr("Open a run")); !folder.empty()) book_.open(folder);
    });
    connect(resume_, &QPushButton::clicked, &book, &RunBook::resume);
    connect(export_, &QPushButton::clicked, this, &RunList::exportPolicy);
    connect(rename_, &QPushButton::clicked, this, &RunList::rename);
    connect(delete_, &QPushButton::clicked, this, &RunList::remove);
    refresh();
}

void RunList::refresh() {
    const QSignalBlocker blocker(list_);
    while (list_->count() > std::ssize(book_.runs())) delete list_->item(list_->count() - 1);
    for (int index = 0; index < std::ssize(book_.runs()); ++index) {
        const Run& run = book_.runs()[index];
        QListWidgetItem* item = index < list_->count() ? list_->item(index) : new QListWidgetItem(list_);
        item->setText(
            tr("%1 · seed %2%3")
                .arg(qString(run.name), QString::number(run.settings.seed), run.finished ? "" : tr(" · unfinished")));
        if (const auto epsilon = epsilonSpent(run.settings.federation, run.records); epsilon && run.finished) {
            item->setText(item->text() + QString(" · ε %1").arg(*epsilon, 0, 'g', 3));
        }
        item->setToolTip(plainRichText(qString(trainCommand(run.settings) + "\n" + run.folder.string())));
        item->setCheckState(run.plotted ? Qt::Checked : Qt::Unchecked);
        if (&run == book_.current()) list_->setCurrentItem(item);
    }
    const bool idle = !book_.job().isRunning();
    list_->setVisible(list_->count() > 0);
    open_->setEnabled(idle);
    resume_->setEnabled(idle && book_.current() != nullptr && !book_.current()->finished);
    export_->setEnabled(book_.current() != nullptr);
    for (QPushButton* each : {rename_, delete_}) {
        each->setEnabled(idle && book_.current() != nullptr);
        each->setVisible(list_->count() > 0);
    }
}

void RunList::rename() {
    bool accepted = false;
    const QString name = QInputDialog::getText(this, tr("Rename the run"), tr("Name"), QLineEdit::Normal,
                                               qString(book_.current()->name), &accepted);
    if (accepted) attempt(this, [&] { book_.rename(name.trimmed().toStdString()); });
}

void RunList::remove() {
    QMessageBox question(
        QMessageBox::Warning, tr("Delete the run"),
        tr("Delete %1, with its policy and checkpoint? This cannot be undone.").arg(qString(book_.current()->name)),
        QMessageBox::Yes | QMessageBox::Cancel, this);
    question.setTextFormat(Qt::PlainText);
    question.setDefaultButton(QMessageBox::Cancel);
    if (question.exec() == QMessageBox::Yes) attempt(this, [&] { book_.remove(); });
}

void RunList::exportPolicy() {
    const Run run = *book_.current();
    const auto file = askSaveFile(this, tr("Export the policy"), tr("ONNX models (*.onnx)"), qString(run.name));
    if (!file.empty()) attempt(this, [&] { writeFileAtomically(file, toOnnx(run.policy)); });
}

}  // namespace sightline
