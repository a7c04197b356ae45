#include "widgets/privacy/outcomes_view.h"

#include <fmt/format.h>

#include <QComboBox>

#include "core/files/json.h"
#include "widgets/common/parts.h"
#include "widgets/common/plot.h"
#include "widgets/common/qt_text.h"

namespace sightline {
namespace {

QString percentText(double share) {
    return QString::number(100 * share, 'f', share < 0.0995 ? 1 : 0) + "%";
}

void showRate(StatTile& tile, const std::optional<ProtocolResult>& result, Estimate ProtocolResult::*which,
              const QString& otherwise) {
    if (!result) return tile.setValue("–", otherwise);
    const Estimate& rate = *result.*which;
    tile.setValue(
        percentText(rate.value),
        QString("%1 to %2; chance %3").arg(percentText(rate.low), percentText(rate.high), percentText(result->chance)));
}

}  // namespace

OutcomesView::OutcomesView(QWidget* signalPanel)
    : list_(new QComboBox),
      export_(button("Export table…", "save", "Every outcome's rates and costs, as CSV.")),
      across_(new StatTile("Recognised from 1 s",
                           "The headline. An attacker who retrains on released motion is tested on another "
                           "recording of each person. The range is a 95% interval.")),
      vote_(new StatTile("From a whole recording", "The same attacker, with all the windows of a recording together.")),
      within_(new StatTile("Within one recording",
                           "The paper's protocol. It measures whether one session holds together, and "
                           "not whether someone is recognised next time.")),
      cost_(new StatTile("Head moved by", "Mean distances and angles between true and released poses.")),
      rates_(new Plot),
      confusion_(new Plot),
      importance_(new Plot) {
    list_->setObjectName("outcome");
    list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list_->setMinimumContentsLength(24);
    rates_->setObjectName("rates");
    confusion_->setObjectName("confusion");
    importance_->setObjectName("importance");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(8);
    grid->addWidget(row({plainLabel("Outcome of", TextRole::Heading), list_, nullptr, export_}), 0, 0, 1, 4);
    int column = 0;
    for (StatTile* tile : {across_, vote_, within_, cost_}) {
        grid->setColumnStretch(column, 1);
        grid->addWidget(tile, 1, column++);
    }
    int place = 0;
    for (QWidget* panel : QWidgetList{rates_, confusion_, signalPanel, importance_}) {
        grid->addWidget(card({}, panel), 2 + place / 2, 2 * (place % 2), 1, 2);
        grid->setRowStretch(2 + place++ / 2, 1);
    }
    connect(list_, &QComboBox::currentIndexChanged, this, &OutcomesView::showChosen);
    connect(list_, &QComboBox::activated, this, [this](int index) { emit chosen(outcomes_[index].outcome); });
    connect(export_, &QPushButton::clicked, this, &OutcomesView::exportTable);
    showChosen();
}

void OutcomesView::add(NamedOutcome outcome) {
    const auto index =
        static_cast<int>(std::ranges::find(outcomes_, outcome.name, &NamedOutcome::name) - outcomes_.begin());
    const QSignalBlocker quiet(list_);
    if (index == list_->count()) list_->addItem(qString(outcome.name));
    outcomes_.resize(list_->count());
    outcomes_[index] = std::move(outcome);
    list_->setCurrentIndex(index);
    showChosen();
}

void OutcomesView::clear() {
    list_->clear();
    outcomes_.clear();
}

void OutcomesView::showChosen() {
    const int index = list_->currentIndex();
    export_->setEnabled(index >= 0);
    const DefenceOutcome outcome = index < 0 ? DefenceOutcome() : outcomes_[index].outcome;
    showTiles(outcome);
    rates_->setFigure(index < 0 ? Figure{.title = "No attack has run yet"} : ratesFigure(outcomes_, outcome.adaptive));
    confusion_->setFigure(confusionFigure(outcome.adaptive));
    importance_->setFigure(importanceFigure(outcome.adaptive));
}

void OutcomesView::showTiles(const DefenceOutcome& outcome) {
    const AttackResult& result = outcome.adaptive;
    const QString noAcross = result.scenes.size() == 1 ? "Cannot be had from one recording per person" : "";
    showRate(*across_, result.across, &ProtocolResult::window, noAcross);
    showRate(*vote_, result.across, &ProtocolResult::vote, noAcross);
    showRate(*within_, result.within, &ProtocolResult::window, {});

    const DisturbanceCost& cost = outcome.cost;
    QStringList head;
    QStringList notes;
    if (cost.headOffset) head << qString(fmt::format("{:.2f} m", *cost.headOffset));
    if (cost.headTurnDeg) head << qString(fmt::format("{:.0f}°", *cost.headTurnDeg));
    if (cost.handOffset)
        notes << qString(fmt::format("Hands {:.2f} m, {:.0f}°", *cost.handOffset, cost.handTurnDeg.value_or(0)));
    if (outcome.budget) {
        notes << qString(
            fmt::format("ε {:g} a sample, {:.0f} in all", outcome.budget->perSample, outcome.budget->wholeRecording));
    }
    cost_->setValue(head.empty() ? "–" : head.join(", "), notes.join('\n'));
}

void OutcomesView::exportTable() {
    const std::filesystem::path file = askSaveFile(this, "Export the outcomes", "CSV (*.csv)", "outcomes");
    Json rows = Json::array();
    for (const auto& [name, outcome] : outcomes_) {
        rows.push_back(toJson(outcome));
        rows.back()["defence"] = name;
    }
    if (!file.empty()) attempt(this, [&] { saveOutcomeTable(file, rows); });
}

}  // namespace sightline
