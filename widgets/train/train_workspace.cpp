#include "widgets/train/train_workspace.h"

#include <fmt/format.h>

#include <QGridLayout>
#include <QStandardPaths>
#include <QTabWidget>

#include "learning/training/run_folder.h"
#include "scene/project/document.h"
#include "widgets/common/parts.h"
#include "widgets/common/plot.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"
#include "widgets/train/apply_panel.h"
#include "widgets/train/compare_page.h"
#include "widgets/train/federation_diagram.h"
#include "widgets/train/results_page.h"
#include "widgets/train/run_list.h"

namespace sightline {
namespace {

QWidget* gridOf(int columns, const QList<QWidget*>& cells) {
    auto* page = new QWidget;
    auto* grid = new QGridLayout(page);
    grid->setContentsMargins(0, 6, 0, 0);
    for (int index = 0; index < cells.size(); ++index) {
        cells[index]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        grid->addWidget(cells[index], index / columns, index % columns);
    }
    return page;
}

}  // namespace

TrainWorkspace::TrainWorkspace(Document& document) : document_(document) {
    order_.parent = toPath(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)) / "runs";
    QWidget* controls = makeControls();
    arrange(controls, makePages());

    redraw_.setSingleShot(true);
    redraw_.setInterval(250);
    connect(&redraw_, &QTimer::timeout, this, &TrainWorkspace::showRuns);
    const auto redrawSoon = [this] {
        if (!redraw_.isActive()) redraw_.start();
    };
    connect(&book_, &RunBook::recordsChanged, this, redrawSoon);
    connect(&book_, &RunBook::runsChanged, this, redrawSoon);
    connect(&book_.job(), &Job::runningChanged, this, redrawSoon);
    connect(&book_.job(), &Job::runningChanged, this, &TrainWorkspace::updateButtons);
    // The table needs the room, and none of the settings of training.
    connect(pages_, &QTabWidget::currentChanged, this, [this, controls] {
        QWidget* side = controls;
        while (!side->parentWidget()->isAncestorOf(pages_)) side = side->parentWidget();
        side->setHidden(pages_->currentWidget() == results_);
    });
    settingChanged("runs_folder");
    updateButtons();
}

SettingList TrainWorkspace::formSettings() {
    const SettingList all = settings_.describe();
    // As plain text the scenario gets a list to pick from, and still takes several names.
    Setting scenario = only(all, {"scenario"}).front();
    scenario.target = &scenarioText_;
    return SettingList{scenario} +
           SettingList{Setting("open_scene", &useOpenScene_, "Open scene", "Train on the open scene instead.")} +
           only(all, {"preset", "steps", "seed"}) +
           SettingList{Setting("seeds", &order_.seeds, "Runs",
                               "One after another, with rising seeds. Their mean and range are plotted.")
                           .between(1, 100),
                       Setting("name", &order_.name, "Name",
                               "For lists and legends. Otherwise a run is called after its folder.")} +
           without(all, {"scenario", "preset", "steps", "seed"}) +
           SettingList{Setting("runs_folder", &order_.parent, "Folder", "Each run gets a new folder in it.")
                           .folder()
                           .advanced()};
}

QWidget* TrainWorkspace::makeControls() {
    start_ = primaryButton(tr("Start"), "play",
                           tr("Trains a new policy. The quick preset takes under a minute on two cores."));
    pause_ = button(tr("Pause"), {}, tr("Holds the training after this round."));
    pause_->setCheckable(true);
    stop_ = button(tr("Stop"), {}, tr("Ends the training and keeps its policy. The run can be resumed."));
    form_ = new SettingsForm(formSettings());
    form_->setObjectName("train_settings");

    connect(start_, &QPushButton::clicked, this,
            [this] { book_.start(order_, useOpenScene_ ? std::optional(document_.scene()) : std::nullopt); });
    connect(pause_, &QPushButton::clicked, this, [this](bool paused) {
        book_.setPaused(paused);
        updateButtons();
    });
    connect(stop_, &QPushButton::clicked, &book_.job(), &Job::cancel);
    connect(form_, &SettingsForm::changed, this, &TrainWorkspace::settingChanged);
    return column({card({}, column({row({start_, pause_, stop_}, 0), new JobBar(book_.job()), new RunList(book_)})),
                   card(tr("Settings"), form_), nullptr});
}

QWidget* TrainWorkspace::makePages() {
    diagram_ = new FederationDiagram;
    apply_ = new ApplyPanel(document_, book_);
    compare_ = new ComparePage(document_, book_);
    results_ = new ResultsPage(document_, book_);
    connect(results_, &ResultsPage::momentChosen, this,
            [this](const EvaluateSettings& settings, const WorstMoment& moment) {
                compare_->showMoment(settings, moment);
                pages_->setCurrentWidget(compare_);
            });
    const auto plotCard = [this](TrainingPlot which) { return card({}, plots_.plot(which)); };
    QList<QWidget*> details;
    for (const TrainingPlot which : {TrainingPlot::CoverByBytes, TrainingPlot::HeldOutKept, TrainingPlot::ValueLoss,
                                     TrainingPlot::Devices, TrainingPlot::Terms, TrainingPlot::PolicyLoss,
                                     TrainingPlot::Kl, TrainingPlot::ClipFraction, TrainingPlot::Entropy})
        details.append(plotCard(which));

    pages_ = new QTabWidget;
    pages_->addTab(
        gridOf(2, {card(tr("Devices, fog and cloud"), diagram_), card(tr("The open scene under a policy"), apply_),
                   plotCard(TrainingPlot::Reward), plotCard(TrainingPlot::HeldOutCover)}),
        tr("Training"));
    pages_->addTab(gridOf(3, details), tr("Details"));
    pages_->addTab(compare_, tr("Compare"));
    pages_->addTab(results_, tr("Results"));
    return pages_;
}

void TrainWorkspace::settingChanged(const QString& key) {
    if (key == "scenario")
        attempt(this, [this] { only(settings_.describe(), {"scenario"}).front().setText(scenarioText_); });
    if (key == "runs_folder") book_.restore(order_.parent);
    if (key == "preset") {
        TrainSettings preset = presetSettings(settings_.preset);
        preset.scenarios = settings_.scenarios;
        preset.seed = settings_.seed;
        settings_ = preset;
        form_->refresh();
    }
    const bool hierarchical = settings_.federation.topology == Topology::Hierarchical;
    form_->setShown("scenario", !useOpenScene_);
    form_->setShown("fog_nodes", hierarchical);
    form_->setShown("trim", settings_.federation.aggregator == Aggregator::TrimmedMean);
    const bool paper = settings_.reward.kind == RewardKind::Paper;
    for (const std::string& term : rewardTermNames(RewardKind::Cover)) form_->setShown(term + "_weight", !paper);
    for (const std::string& term : rewardTermNames(RewardKind::Paper)) form_->setShown(term, paper);
    form_->setShown("alpha", paper);

    TrainSettings drawn = settings_;
    if (useOpenScene_) drawn.scenarios = {"open scene"};
    if (!book_.job().isRunning()) diagram_->setFederation(drawn, {});
}

void TrainWorkspace::updateButtons() {
    const bool running = book_.job().isRunning();
    start_->setEnabled(!running);
    pause_->setEnabled(running);
    pause_->setChecked(book_.isPaused());
    stop_->setEnabled(running);
    diagram_->setFlowing(running && !book_.isPaused());
}

void TrainWorkspace::showRuns() {
    const Run* run = book_.current();
    if (!isVisible()) return;
    plots_.update(book_);
    if (run == nullptr) return;
    diagram_->setFederation(run->settings, run->records);
    // Its pictures would take a tenth of the processor from training if they came with every redraw.
    if (redraws_++ % 6 == 0 || !book_.job().isRunning()) apply_->preview();
}

void TrainWorkspace::showEvent(QShowEvent* /*event*/) {
    showRuns();
}

std::string TrainWorkspace::command() {
    if (pages_->currentWidget() == compare_) return compare_->command();
    if (pages_->currentWidget() == results_) return results_->command();
    TrainSettings settings = settings_;
    if (useOpenScene_) settings.scenarios = {document_.file().empty() ? "PROJECT" : document_.file()};
    if (order_.seeds == 1) return trainCommand(settings) + " --out run";
    const std::uint64_t first = std::exchange(settings.seed, TrainSettings().seed);
    return fmt::format("for seed in $(seq {} {}); do {} --seed $seed --out run-$seed; done", first,
                       first + order_.seeds - 1, trainCommand(settings));
}

bool TrainWorkspace::openPath(const std::filesystem::path& path) {
    if (!holdsRun(path)) return false;
    book_.open(path);
    return true;
}

QString TrainWorkspace::unsavedWork() const {
    return stop_->isEnabled() ? tr("Training is under way. It can be resumed from its last checkpoint.")
                              : results_->unsavedWork();
}

}  // namespace sightline
