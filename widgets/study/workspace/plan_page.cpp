#include "widgets/study/workspace/plan_page.h"

#include "study/design/design_file.h"
#include "study/report/figures.h"
#include "widgets/common/qt_text.h"

namespace sightline::study {

PlanPage::PlanPage()
    : form_(new SettingsForm(without(settings_.describe(), {"seed"}))),
      conditions_(plainLabel({}, TextRole::Hint)),
      note_(plainLabel({}, TextRole::Hint)),
      power_(new StatTile("Power")),
      needed_(new StatTile("Participants needed")),
      neededForAny_(new StatTile("For at least one")),
      plot_(new Plot) {
    plot_->setObjectName("power");
    QLabel* guide =
        plainLabel("Power is only as good as these guesses. Take them from a pilot study if you can.", TextRole::Hint);
    QWidget* controls = scrolling(column({card("What you expect", column({guide, form_, conditions_})), nullptr}));
    controls->setMaximumWidth(24 * fontMetrics().height());
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 8, 0, 0);
    layout->addWidget(controls, 1);
    layout->addWidget(column({row({power_, needed_, neededForAny_}), card({}, column({plot_, note_}, 0))}, 1), 2);

    connect(form_, &SettingsForm::changed, this, [this] {
        stale_ = true;
        estimateIfShown();
    });
    connect(&job_, &Job::progressed, this, [this](double fraction, const QString& stage) {
        note_->setText(QString("%1… %2%").arg(stage).arg(qRound(100 * fraction)));
    });
    connect(&job_, &Job::failed, this, [this](const QString& message) {
        note_->setText(message);
        plot_->setFigure({});
        for (StatTile* tile : {power_, needed_, neededForAny_}) tile->setValue("–");
    });
}

void PlanPage::setDesign(const Design& design) {
    if (isSameDesign(design, design_)) return;
    if (design.method != design_.method || design.conditions.size() != settings_.assumed.scores.size()) {
        settings_.assumed.scores = usualScores(design);
        settings_.assumed.reactionMs.clear();
        settings_.assumed.threshold.reset();
    }
    design_ = design;
    const SettingList used = settings_.describe(design.method);
    for (const Setting& each : without(settings_.describe(), {"seed"})) {
        form_->setShown(each.key, std::ranges::count(used, each.key, &Setting::key) > 0);
    }
    form_->refresh();
    QStringList names;
    for (const Condition& condition : design.conditions) names << qString(condition.name);
    conditions_->setText("The scores are for " + names.join(", ") + ".");
    for (QWidget* each : std::array<QWidget*, 2>{conditions_, neededForAny_})
        each->setVisible(design.method != Method::Staircase);
    stale_ = true;
    estimateIfShown();
}

void PlanPage::showEvent(QShowEvent* /*event*/) {
    estimateIfShown();
}

void PlanPage::estimateIfShown() {
    if (!isVisible() || !std::exchange(stale_, false)) return;
    job_.start([design = design_,
                settings = settings_](const Progress& progress) { return estimatePower(design, settings, progress); },
               [this](const Power& power) { display(power); });
}

void PlanPage::display(const Power& power) {
    const auto count = [&](std::optional<int> needed) {
        return needed ? QString::number(*needed) : QString("over %1").arg(power.curve.back().participants);
    };
    const QString goal = design_.method == Method::Staircase ? "a precise threshold" : "every difference";
    power_->setValue(QString("%1%").arg(qRound(100 * power.planned.all)),
                     QString("for %1, with %2").arg(goal).arg(power.planned.participants));
    needed_->setValue(count(power.neededForAll), "for " + goal);
    neededForAny_->setValue(count(power.neededForAny), "of the differences");
    note_->setText(qString(power.success));
    plot_->setFigure(powerFigure(power, design_, settings_.target));
}

}  // namespace sightline::study
