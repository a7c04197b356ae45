#include "widgets/train/run_list.h"

#include <QListWidget>

#include "core/files/files.h"
#include "learning/policies/onnx_export.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"

namespace sightline {

RunList::RunList(RunBook& book)
    : book_(book),
      list_(new QListWidget),
      open_(button(tr("Open…"), {}, tr("Adds a run from its folder."))),
      resume_(button(tr("Resume"), {}, tr("Takes the chosen run on from its last checkpoint."))),
      export_(button(tr("ONNX…"), {}, tr("Writes the chosen run's policy as an ONNX model."))) {
    list_->setObjectName("runs");
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setFixedHeight(5 * fontMetrics().height());
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(list_);
    layout->addWidget(row({open_, resume_, export_}));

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
    refresh();
}

void RunList::refresh() {
    const QSignalBlocker blocker(list_);
    for (int index = 0; index < std::ssize(book_.runs()); ++index) {
        const Run& run = book_.runs()[index];
        QListWidgetItem* item = index < list_->count() ? list_->item(index) : new QListWidgetItem(list_);
        item->setText(
            tr("%1 · seed %2%3")
                .arg(qString(run.name), QString::number(run.settings.seed), run.finished ? "" : tr(" · unfinished")));
        item->setToolTip(plainRichText(qString(trainCommand(run.settings) + "\n" + run.folder.string())));
        item->setCheckState(run.plotted ? Qt::Checked : Qt::Unchecked);
        if (&run == book_.current()) list_->setCurrentItem(item);
    }
    const bool idle = !book_.job().isRunning();
    list_->setVisible(list_->count() > 0);
    open_->setEnabled(idle);
    resume_->setEnabled(idle && book_.current() != nullptr && !book_.current()->finished);
    export_->setEnabled(book_.current() != nullptr);
}

void RunList::exportPolicy() {
    const Run run = *book_.current();
    const auto file = askSaveFile(this, tr("Export the policy"), tr("ONNX models (*.onnx)"), qString(run.name));
    if (!file.empty()) attempt(this, [&] { writeFileAtomically(file, toOnnx(run.policy)); });
}

}  // namespace sightline
