#include "widgets/privacy/outcomes_view.h"

#include <fmt/format.h>

#include <QComboBox>

#include "core/output/output_folder.h"
#include "widgets/common/figure_export.h"
#include "widgets/common/parts.h"
#include "widgets/common/plot.h"
#include "widgets/common/qt_text.h"

namespace sightline {
namespace {

QString percentText(double share) {
    return std::isnan(share) ? "–" : QString::number(100 * share, 'f', share > 0 && share < 0.0995 ? 1 : 0) + "%";
}

QString intervalText(const Estimate& rate) {
    return percentText(rate.low) + " to " + percentText(rate.high);
}

/// In the order of the list that chooses among them.
enum class OutcomeDetail { Confusion, Roc, SecondsWatched };

}  // namespace

OutcomesView::OutcomesView(QWidget* signalPanel)
    : list_(new QComboBox),
      detailKind_(new QComboBox),
      export_(button("Export…", "save", "Tables as CSV and LaTeX, each window's scores, and figures.")),
      strongest_(new StatTile("Recognised",
                              "The share of whole recordings that the strongest attacker names, having learned from "
                              "other sessions. The range is a 95% interval over people and seeds.")),
      head_(new StatTile("From the head alone", "The same, for the strongest attacker who sees no hands.")),
      equalError_(new StatTile("Equal error rate",
                               "How often the strongest attacker errs when asked whether a recording is a given "
                               "person's. 50% is a blind guess. In the open set it may also answer \"a stranger\".")),
      cost_(new StatTile("Head moved by", "Mean distances and angles between true and released poses.")),
      rates_(new Plot),
      attackers_(new Plot),
      detail_(new Plot) {
    list_->setObjectName("outcome");
    list_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    list_->setMinimumContentsLength(24);
    detailKind_->setObjectName("detail");
    detailKind_->addItems({"Who is taken for whom", "Right against wrong claims (ROC)", "Against seconds watched"});
    rates_->setObjectName("rates");
    attackers_->setObjectName("every attacker");
    detail_->setObjectName("details");
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(8);
    grid->addWidget(row({plainLabel("Audit of", TextRole::Heading), list_, nullptr, export_}), 0, 0, 1, 4);
    int place = 0;
    for (StatTile* tile : {strongest_, head_, equalError_, cost_}) {
        grid->setColumnStretch(place, 1);
        grid->addWidget(tile, 1, place++);
    }
    place = 0;
    for (QWidget* panel : QWidgetList{rates_, attackers_, signalPanel, column({detailKind_, detail_}, 1)}) {
        grid->addWidget(card({}, panel), 2 + place / 2, 2 * (place % 2), 1, 2);
        grid->setRowStretch(2 + place++ / 2, 1);
    }
    for (QComboBox* box : {list_, detailKind_})
        connect(box, &QComboBox::currentIndexChanged, this, &OutcomesView::showChosen);
    connect(list_, &QComboBox::activated, this, [this](int index) {
        if (const std::optional<DisturbSettings>& defence = defences_[index]) emit chosen(*defence);
    });
    connect(export_, &QPushButton::clicked, this, [this] {
        const std::filesystem::path folder = askFolder(this, "Choose a folder for the audit's tables and figures");
        if (!folder.empty()) attempt(this, [&] { exportTo(folder); });
    });
    showChosen();
}

void OutcomesView::add(NamedAudit audit, std::optional<DisturbSettings> defence) {
    const auto index = static_cast<int>(std::ranges::find(audits_, audit.name, &NamedAudit::name) - audits_.begin());
    const QSignalBlocker quiet(list_);
    if (index == list_->count()) list_->addItem(qString(audit.name));
    audits_.resize(list_->count());
    defences_.resize(list_->count());
    audits_[index] = std::move(audit);
    defences_[index] = std::move(defence);
    unexported_ = true;
    list_->setCurrentIndex(index);
    showChosen();
}

void OutcomesView::clear() {
    list_->clear();
    audits_.clear();
    defences_.clear();
    unexported_ = false;
}

bool OutcomesView::has(const std::string& name) const {
    return std::ranges::count(audits_, name, &NamedAudit::name) > 0;
}

void OutcomesView::showChosen() {
    const int index = list_->currentIndex();
    export_->setEnabled(index >= 0);
    if (index < 0) {
        for (StatTile* tile : {strongest_, head_, equalError_, cost_}) tile->setValue("–");
        rates_->setFigure({.title = "No audit has run yet"});
        for (Plot* plot : {attackers_, detail_}) plot->setFigure({});
        return;
    }
    const AuditResult& result = audits_[index].result;
    showTiles(result);
    rates_->setFigure(defencesFigure(audits_));
    attackers_->setFigure(attackersFigure(result));
    const auto kind = static_cast<OutcomeDetail>(detailKind_->currentIndex());
    detail_->setFigure(kind == OutcomeDetail::Confusion ? confusionFigure(result)
                       : kind == OutcomeDetail::Roc     ? rocFigure(audits_)
                                                        : secondsWatchedFigure(audits_));
}

void OutcomesView::showTiles(const AuditResult& result) {
    const AttackerResult& strongest = result.strongest();
    strongest_->setValue(percentText(strongest.rate.value),
                         QString("%1; chance %2\nBy the %3 attacker")
                             .arg(intervalText(strongest.rate), percentText(result.chance), qString(strongest.name)));
    const AttackerResult* head = result.strongestFromHead();
    head_->setValue(percentText(head != nullptr ? head->rate.value : unknown),
                    head != nullptr ? intervalText(head->rate) : "");
    equalError_->setValue(percentText(strongest.equalErrorRate),
                          "Named in an open set: " + percentText(strongest.openSetRate));

    const DisturbanceCost& cost = result.cost;
    QStringList moved;
    if (cost.headOffset) moved << qString(fmt::format("{:.2f} m", *cost.headOffset));
    if (cost.headTurnDeg) moved << qString(fmt::format("{:.0f}°", *cost.headTurnDeg));
    cost_->setValue(moved.empty() ? "–" : moved.join(", "),
                    cost.handOffset ? qString(fmt::format("Hands {:.2f} m, {:.0f}°", *cost.handOffset,
                                                          cost.handTurnDeg.value_or(0)))
                                    : "");
}

void OutcomesView::exportTo(const std::filesystem::path& folder) {
    OutputFolder results(folder, {"audit"});
    for (const auto& [name, figure] : writeAuditTables(results.draft(), audits_))
        saveFigureInAllFormats(figure, results.draft() / name);
    results.commit();
    unexported_ = false;
}

}  // namespace sightline
