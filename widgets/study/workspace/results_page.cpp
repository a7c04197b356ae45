#include "widgets/study/workspace/results_page.h"

#include <fmt/format.h>

#include <QSplitter>

#include "study/analysis/simulation.h"
#include "study/report/export.h"
#include "study/report/narrative.h"
#include "study/store/store.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"
#include "widgets/study/study_figures.h"

namespace sightline::study {

struct ResultsPage::Results {
    bool simulated = false;
    std::vector<std::string> remarks;
    std::vector<Table> tables;
    std::vector<NamedFigure> figures;
};

struct ResultsPage::Export {
    std::filesystem::path out;
    Study study;
    Analysis analysis;
    std::vector<NamedFigure> figures;
    std::vector<DrawnFigure> drawn;
};

ResultsPage::ResultsPage()
    : banner_(plainLabel(simulatedNotice)),
      remarks_(plainLabel({}, TextRole::Hint)),
      simulate_(new QCheckBox("Try it with simulated answers")),
      export_(
          primaryButton("Export", "save", "Writes the report, tables and figures into the study's results folder.")),
      figureChoice_(new QComboBox),
      plot_(new Plot),
      tables_(new QTabWidget) {
    banner_->setObjectName("simulated");
    banner_->setStyleSheet(
        "background: #ffe08a; color: #1b1f24; font-weight: 600; padding: 6px 12px; border-radius: 6px");
    banner_->hide();
    remarks_->setObjectName("remarks");
    simulate_->setToolTip("Made-up participants, to whom all conditions are alike. Nothing is stored.");
    figureChoice_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    auto* form = new SettingsForm(settings_.describe());
    QWidget* controls = scrolling(column({card("Answers", column({remarks_, simulate_})), card("Who counts", form),
                                          export_, new JobBar(analysing_), new JobBar(exporting_), nullptr}));
    controls->setMaximumWidth(20 * fontMetrics().height());
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(card({}, column({figureChoice_, plot_}, 1)));
    splitter->addWidget(card({}, tables_));
    splitter->setSizes({330, 250});
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(controls, 1);
    layout->addWidget(column({banner_, splitter}, 1), 3);

    const auto redo = [this] {
        stale_ = true;
        analyseIfShown();
    };
    connect(form, &SettingsForm::changed, this, redo);
    connect(simulate_, &QCheckBox::clicked, this, redo);
    connect(export_, &QPushButton::clicked, this, &ResultsPage::startExport);
    connect(&exporting_, &Job::runningChanged, this, &ResultsPage::setExporting);
    connect(figureChoice_, &QComboBox::currentIndexChanged, this,
            [this](int index) { plot_->setFigure(index < 0 ? Figure() : figures_[index].figure); });
}

void ResultsPage::setSnapshot(std::shared_ptr<const Snapshot> snapshot) {
    snapshot_ = std::move(snapshot);
    const Study& study = snapshot_->study;
    const bool canSimulate = study.participants.empty() && problemsOf(study.design).empty();
    simulate_->setVisible(canSimulate);
    if (!canSimulate) simulate_->setChecked(false);
    setExporting(isExporting_);
    stale_ = true;
    analyseIfShown();
}

void ResultsPage::showEvent(QShowEvent* /*event*/) {
    analyseIfShown();
}

void ResultsPage::analyseIfShown() {
    if (!isVisible() || !std::exchange(stale_, false)) return;
    analysing_.start(
        [snapshot = snapshot_, settings = settings_, madeUp = simulate_->isChecked()](const Progress& progress) {
            const Study study = madeUp ? simulate(snapshot->study, {}) : snapshot->study;
            const Analysis analysis = analyse(study, settings, progress);
            return Results{study.simulated, remarksOn(study, analysis), resultTables(study, analysis),
                           figuresOf(study, analysis)};
        },
        [this](Results results) { display(std::move(results)); });
}

void ResultsPage::display(Results results) {
    banner_->setVisible(results.simulated);
    remarks_->setText(qString(fmt::format("{}", fmt::join(results.remarks, "\n\n"))));

    const int chart = figureChoice_->currentIndex();
    figureChoice_->clear();
    figures_ = std::move(results.figures);
    for (const NamedFigure& each : figures_) figureChoice_->addItem(qString(each.figure.title));
    if (chart > 0 && chart < figureChoice_->count()) figureChoice_->setCurrentIndex(chart);

    const int tab = tables_->currentIndex();
    while (tables_->count() > 0) delete tables_->widget(tables_->count() - 1);
    for (Table& table : results.tables) {
        if (table.rows.empty()) continue;
        const QString title = qString(table.title);
        QLabel* note = plainLabel(qString(table.note), TextRole::Hint);
        tables_->addTab(column({new TableView(std::move(table)), note}, 0), title);
    }
    tables_->setCurrentIndex(tab);
}

void ResultsPage::setExporting(bool exporting) {
    isExporting_ = exporting;
    export_->setEnabled(!exporting && !snapshot_->study.participants.empty());
}

void ResultsPage::startExport() {
    exporting_.start(
        [folder = snapshot_->folder, settings = settings_](const Progress& progress) {
            // Read afresh, in case someone has withdrawn through another window.
            auto run = std::make_shared<Export>();
            run->out = resultsFolder(folder);
            run->study = loadStudy(folder);
            run->analysis = analyse(run->study, settings, progress);
            run->figures = figuresOf(run->study, run->analysis);
            return run;
        },
        [this](const std::shared_ptr<Export>& run) { continueExport(run); });
}

void ResultsPage::continueExport(const std::shared_ptr<Export>& run) {
    setExporting(true);
    if (drawNextFile(run->figures, run->drawn))
        return QTimer::singleShot(1, this, [this, run] { continueExport(run); });
    exporting_.start(
        [run](const Progress& progress) {
            exportResults(run->study, run->analysis, run->drawn, run->out, false, progress);
        },
        [this, run] { emit statusMessage(qString("Exported to " + run->out.string())); });
}

}  // namespace sightline::study
