#include "widgets/train/results_page.h"

#include <QComboBox>
#include <QHeaderView>
#include <QListWidget>
#include <QTableWidget>

#include "scene/project/document.h"
#include "widgets/common/parts.h"
#include "widgets/common/plot.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"

namespace sightline {
namespace {

struct ShownMeasure {
    const char* name;
    double Measures::*member;
    double scale;
};

constexpr std::array shownMeasures = {ShownMeasure{"Cover, %", &Measures::cover, 100},
                                      ShownMeasure{"Hazards over half hidden, %", &Measures::halfHidden, 100},
                                      ShownMeasure{"Longest over half hidden, s", &Measures::halfHiddenSeconds, 1},
                                      ShownMeasure{"Kept, %", &Measures::kept, 100},
                                      ShownMeasure{"Displacement, °", &Measures::displacementDeg, 1},
                                      ShownMeasure{"Jitter, °", &Measures::jitterDeg, 1}};

QString withInterval(const Estimate& estimate, double scale) {
    const auto number = [&](double value) {
        return QString::number(scale * value, 'f', scale * estimate.value < 10 ? 2 : 1);
    };
    return number(estimate.value) +
           (std::isnan(estimate.low) ? "" : QString(" [%1, %2]").arg(number(estimate.low), number(estimate.high)));
}

}  // namespace

ResultsPage::ResultsPage(const Document& document, const RunBook& book)
    : document_(document),
      book_(book),
      policies_(new QListWidget),
      measure_(new QComboBox),
      caption_(plainLabel(tr("Tick some policies, and press Measure."), TextRole::Hint)),
      table_(new QTableWidget),
      overTime_(new Plot({.title = "Cover over time"})),
      moments_(new QListWidget),
      export_(button(tr("Export…"), {}, tr("Writes every measure of every cell as CSV."))) {
    settings_.evaluation.guard = false;
    policies_->setObjectName("result_policies");
    measure_->setObjectName("result_measure");
    table_->setObjectName("results");
    moments_->setObjectName("worst_moments");
    moments_->setToolTip(tr("Click one to see that frame."));
    for (const ShownMeasure& measure : shownMeasures) measure_->addItem(measure.name);
    table_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance("00.0 [00.0, 00.0]  "));
    table_->verticalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    export_->setEnabled(false);

    QWidget* results =
        split(Qt::Vertical,
              {{card({}, column({row({measure_, nullptr, export_}), table_, caption_}, 1)), 330},
               {split(Qt::Horizontal, {{card({}, overTime_), 480}, {card(tr("Worst moments"), moments_), 240}}), 250}});
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 0);
    layout->addWidget(scrolling(makeControls()));
    layout->addWidget(results, 1);

    connect(&book, &RunBook::runsChanged, this, &ResultsPage::listPolicies);
    connect(measure_, &QComboBox::currentIndexChanged, this, &ResultsPage::showTable);
    connect(table_, &QTableWidget::currentCellChanged, this, &ResultsPage::showCell);
    connect(moments_, &QListWidget::itemClicked, this,
            [this](QListWidgetItem* item) { chooseMoment(moments_->row(item)); });
    connect(export_, &QPushButton::clicked, this, &ResultsPage::exportTable);
    listPolicies();
}

QWidget* ResultsPage::makeControls() {
    QPushButton* measure =
        primaryButton(tr("Measure"), "play", tr("Plays the same unseen episodes through each policy."));
    const SettingList all = settings_.describe();
    auto* form = new SettingsForm(
        only(all, {"scenario"}) +
        SettingList{Setting("on_open_scene", &useOpenScene_, "Open scene", "Measure on the open scene instead.")} +
        only(all, {"seeds", "episodes", "perception", "latency", "pool", "guard"}));
    form->setObjectName("result_settings");
    connect(form, &SettingsForm::changed, this, [this, form] { form->setShown("scenario", !useOpenScene_); });
    connect(measure, &QPushButton::clicked, this, &ResultsPage::run);
    connect(&job_, &Job::runningChanged, measure, &QWidget::setDisabled);
    policies_->setFixedHeight(10 * fontMetrics().height());
    return column({card({}, column({measure, new JobBar(job_), policies_, form})), nullptr});
}

void ResultsPage::listPolicies() {
    std::vector<QString> unticked;
    for (int index = 0; index < policies_->count(); ++index) {
        if (policies_->item(index)->checkState() == Qt::Unchecked) unticked.push_back(policies_->item(index)->text());
    }
    policies_->clear();
    for (const std::string& name : book_.policyChoices()) {
        const auto run = std::ranges::find(book_.runs(), name, &Run::name);
        const bool ticked =
            std::ranges::count(unticked, qString(name)) == 0 && (run == book_.runs().end() || run->plotted);
        (new QListWidgetItem(qString(name), policies_))->setCheckState(ticked ? Qt::Checked : Qt::Unchecked);
    }
}

ComparisonSettings ResultsPage::chosen() const {
    ComparisonSettings settings = settings_;
    settings.policies.clear();
    for (int index = 0; index < policies_->count(); ++index) {
        const QListWidgetItem& item = *policies_->item(index);
        if (item.checkState() == Qt::Checked) settings.policies.push_back(book_.sourceOf(item.text().toStdString()));
    }
    if (useOpenScene_) settings.evaluation.scenarios.clear();
    return settings;
}

std::string ResultsPage::command() const {
    ComparisonSettings settings = chosen();
    if (useOpenScene_) settings.evaluation.scenarios = {document_.file().empty() ? "PROJECT" : document_.file()};
    return commandLineFor("compare-policies", settings.describe(), ComparisonSettings().describe());
}

QString ResultsPage::unsavedWork() const {
    if (job_.isRunning()) return tr("Policies are being measured.");
    return exported_ ? QString() : tr("The table of policies has not been exported.");
}

void ResultsPage::run() {
    job_.start(
        [settings = chosen(),
         scene = useOpenScene_ ? std::optional(document_.scene()) : std::nullopt](const Progress& progress) {
            const EvaluateSettings& evaluation = settings.evaluation;
            return comparePolicies(settings,
                                   scene ? std::vector{scenarioOf("The open scene", *scene, evaluation.variation)}
                                         : loadScenarios(evaluation.scenarios, evaluation.variation),
                                   progress);
        },
        [this](Comparison comparison) {
            table_->setRowCount(0);
            comparison_ = std::move(comparison);
            exported_ = false;
            export_->setEnabled(true);
            showTable();
            table_->setCurrentCell(table_->rowCount() - 1, 0);
        });
}

void ResultsPage::showTable() {
    if (!comparison_) return;
    const ShownMeasure& measure = shownMeasures.at(measure_->currentIndex());
    table_->setRowCount(static_cast<int>(comparison_->policies.size()));
    table_->setColumnCount(static_cast<int>(comparison_->scenarios.size()));
    for (int column = 0; column < table_->columnCount(); ++column) {
        const std::filesystem::path name = comparison_->scenarios[column];
        table_->setHorizontalHeaderItem(column, new QTableWidgetItem(qString(name.stem())));
        for (int row = 0; row < table_->rowCount(); ++row) {
            const ComparisonCell& cell = comparison_->cells[row][column];
            const QString seeds = cell.overTrainingSeeds ? tr(" (%1 runs)").arg(cell.seeds) : QString();
            table_->setVerticalHeaderItem(row, new QTableWidgetItem(qString(comparison_->policies[row]) + seeds));
            auto* item = new QTableWidgetItem(withInterval(cell.of(measure.member), measure.scale));
            item->setTextAlignment(Qt::AlignCenter);
            table_->setItem(row, column, item);
        }
    }
    const EvaluateSettings& evaluation = comparison_->settings.evaluation;
    caption_->setText(tr("Perception %1, %2 s late, %3. Brackets are 95% intervals over a row's runs, or else over %4 "
                         "seeds of %5 episodes.")
                          .arg(qString(perceptionNames()[static_cast<std::size_t>(evaluation.perception.kind)]))
                          .arg(evaluation.perception.latencySeconds())
                          .arg(evaluation.guard ? tr("with the guard") : tr("no guard"))
                          .arg(comparison_->settings.seeds)
                          .arg(evaluation.episodes));
}

void ResultsPage::showCell() {
    moments_->clear();
    if (table_->currentRow() < 0 || table_->currentColumn() < 0) return;
    overTime_->setFigure(coverOverTimeFigure(*comparison_, table_->currentColumn()));
    for (const WorstMoment& moment : comparison_->cells[table_->currentRow()][table_->currentColumn()].worst) {
        moments_->addItem(tr("%1% at %2 s · episode %3.%4")
                              .arg(100 * moment.cover, 0, 'f', 1)
                              .arg(moment.seconds)
                              .arg(moment.seed)
                              .arg(moment.episode + 1));
    }
}

void ResultsPage::chooseMoment(int index) {
    const WorstMoment& moment = comparison_->cells[table_->currentRow()][table_->currentColumn()].worst.at(index);
    EvaluateSettings settings = comparison_->settings.evaluation;
    settings.seed = moment.seed;
    if (!settings.scenarios.empty()) settings.scenarios = {comparison_->scenarios[table_->currentColumn()]};
    emit momentChosen(settings, moment);
}

void ResultsPage::exportTable() {
    const auto file = askSaveFile(this, tr("Export the table"), tr("CSV (*.csv)"), "policies");
    if (!file.empty() && attempt(this, [&] { tableOf(*comparison_).save(file); })) exported_ = true;
}

}  // namespace sightline
