#pragma once

#include "study/analysis/power.h"
#include "widgets/common/job.h"
#include "widgets/common/parts.h"
#include "widgets/common/plot.h"
#include "widgets/common/settings_form.h"

namespace sightline::study {

/// How many participants the design needs, for effects that the experimenter assumes.
class PlanPage : public QWidget {
    Q_OBJECT

public:
    PlanPage();

    void setDesign(const Design& design);
    [[nodiscard]] PowerSettings settings() const { return settings_; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void estimateIfShown();
    void display(const Power& power);

    Design design_;
    PowerSettings settings_;
    bool stale_ = true;
    SettingsForm* form_;
    QLabel* conditions_;
    QLabel* note_;
    StatTile* power_;
    StatTile* needed_;
    StatTile* neededForAny_;
    Plot* plot_;
    Job job_;
};

}  // namespace sightline::study
