#include "widgets/study/workspace/design_page.h"

#include <QApplication>
#include <QPlainTextEdit>
#include <QSplitter>

#include "study/clips/recipe.h"
#include "study/design/design_file.h"
#include "study/design/trial_order.h"
#include "widgets/common/qt_text.h"

namespace sightline::study {
namespace {

/// By DesignOutline::Section.
constexpr std::array sectionGuides = {
    "How trials are made and asked. Order and sides are counterbalanced from the seed.",
    "Clips are rendered ahead and stored without loss.",
    "The template's wording is a starting point. Add your contact details, and have your ethics board approve it.",
    "The shipped translations are model-translated: have a native speaker read them. Keep each %1 and %2.",
    "The things being compared: a stage of a replay, an AR policy from one user's view, or a video file.",
    "What each condition is shown on: a stretch of a recording in a world, or an AR episode.",
    "Ratings, asked in every trial. In a pair they are about the chosen clip.",
    "Asked once, before or after the trials.",
    "Items that share their options, as a grid on one page, with scored subscales. Add starts with the Simulator "
    "Sickness Questionnaire.",
};

std::size_t signatureOf(const SettingList& settings) {
    std::string keys;
    for (const Setting& setting : settings) keys += setting.key + ' ';
    return std::hash<std::string>()(keys);
}

}  // namespace

DesignPage::DesignPage(SourceOpener open)
    : outline_(new DesignOutline(design_)),
      guide_(plainLabel({}, TextRole::Hint)),
      problems_(plainLabel({}, TextRole::Error)),
      preview_(new ClipPreview(std::move(open))),
      trials_(new StatTile("Trials")),
      minutes_(new StatTile("Minutes", "With reading, practice, breaks and 3 s for each judgement.")),
      clips_(new StatTile("Clips")),
      add_(button("Add", "add", "Adds a copy of the selected item, or a new one.")),
      remove_(button("Remove", "remove")),
      up_(button("Up")),
      down_(button("Down")),
      undo_(button("Undo", "undo")) {
    formHolder_ = column({guide_, nullptr});
    auto* splitter = new QSplitter;
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(card({}, column({outline_, row({add_, remove_}), row({up_, down_, undo_})}, 0)));
    splitter->addWidget(card({}, scrolling(formHolder_)));
    splitter->addWidget(column({row({trials_, minutes_, clips_}), problems_, card({}, preview_)}, 2));
    splitter->setSizes({250, 440, 500});
    splitter->setStretchFactor(1, 1);
    splitter->setStretchFactor(2, 2);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(splitter);

    connect(outline_, &QTreeWidget::currentItemChanged, this, &DesignPage::openForm);
    connect(add_, &QPushButton::clicked, this, [this] { restructure([this] { outline_->addItem(); }); });
    connect(remove_, &QPushButton::clicked, this, [this] { restructure([this] { outline_->removeItem(); }); });
    connect(up_, &QPushButton::clicked, this, [this] { restructure([this] { outline_->moveItem(-1); }); });
    connect(down_, &QPushButton::clicked, this, [this] { restructure([this] { outline_->moveItem(1); }); });
    connect(undo_, &QPushButton::clicked, this, &DesignPage::undo);
}

DesignPage::~DesignPage() {
    blockSignals(true);
    outline_->disconnect(this);
    closeForm();
}

void DesignPage::setDesign(const Design& design, bool frozen) {
    {
        // A field that is still being typed in belongs to the design that is being replaced.
        const QSignalBlocker quiet(this);
        closeForm();
    }
    design_ = design;
    frozen_ = frozen;
    history_ = {design};
    outline_->rebuild();
}

void DesignPage::finishTyping() {
    QWidget* field = QApplication::focusWidget();
    if (form_ == nullptr || !form_->isAncestorOf(field)) return;
    field->clearFocus();
    field->setFocus();
}

void DesignPage::closeForm() {
    if (form_ == nullptr) return;
    if (form_->isAncestorOf(QApplication::focusWidget())) outline_->setFocus();
    delete std::exchange(form_, nullptr);
    lastKey_.clear();
}

void DesignPage::openForm() {
    closeForm();
    const SettingList settings = outline_->settings();
    formSignature_ = signatureOf(settings);
    form_ = new SettingsForm(settings);
    form_->setEnabled(!frozen_);
    if (outline_->section() == DesignOutline::Texts) {
        for (auto* edit : form_->findChildren<QPlainTextEdit*>())
            edit->setFixedHeight(14 * fontMetrics().lineSpacing());
    }
    static_cast<QBoxLayout*>(formHolder_->layout())->insertWidget(1, form_);
    connect(form_, &SettingsForm::changed, this, &DesignPage::noteEdit);
    // One setting can decide which others apply. The form that is calling must not be deleted under it.
    connect(
        form_, &SettingsForm::changed, this,
        [this](const QString& key) {
            if (key == "language" && form_ != nullptr) form_->refresh();
            if (signatureOf(outline_->settings()) == formSignature_) return;
            openForm();
            if (auto* field = form_->findChild<QWidget*>(key)) field->setFocus();
        },
        Qt::QueuedConnection);
    if (outline_->section() == DesignOutline::Conditions) previewCondition_ = std::max(outline_->item(), 0);
    if (outline_->section() == DesignOutline::Excerpts) previewExcerpt_ = std::max(outline_->item(), 0);
    refresh();
}

void DesignPage::restructure(const std::function<void()>& change) {
    closeForm();
    change();
    noteEdit({});
}

void DesignPage::noteEdit(const QString& key) {
    outline_->noteChange(key);
    anchorPaths(design_, std::filesystem::current_path());
    if (!key.isEmpty() && key == lastKey_) history_.pop_back();
    history_.push_back(design_);
    lastKey_ = key;
    refresh();
    emit edited();
}

void DesignPage::undo() {
    closeForm();
    history_.pop_back();
    design_ = history_.back();
    outline_->rebuild();
    emit edited();
}

void DesignPage::refresh() {
    guide_->setText(frozen_ ? "The design is frozen, because answers exist. Duplicate the study to change it."
                            : sectionGuides[outline_->section()]);
    add_->setEnabled(!frozen_ && outline_->canAdd());
    remove_->setEnabled(!frozen_ && outline_->item() >= 0);
    up_->setEnabled(!frozen_ && outline_->canMove(-1));
    down_->setEnabled(!frozen_ && outline_->canMove(1));
    undo_->setEnabled(history_.size() > 1);
    trials_->setValue(QString::number(trialCount(design_)), QString("and %1 for practice").arg(design_.practiceTrials));
    minutes_->setValue(QString::number(std::ceil(expectedMinutes(design_))), "for each participant");
    clips_->setValue(QString::number(design_.clipCount()),
                     QString("about %1 GB").arg(std::ceil(10 * expectedGigabytes(design_)) / 10));
    const std::vector<std::string> problems = problemsOf(design_);
    problems_->setText(problems.empty() ? "" : qString("Not ready: " + problems.front() + "."));
    problems_->setVisible(!problems.empty());
    preview_->showClip(design_, previewCondition_, previewExcerpt_);
}

}  // namespace sightline::study
