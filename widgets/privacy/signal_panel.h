#pragma once

#include <QWidget>

#include "privacy/disturb/disturb_settings.h"
#include "privacy/recording/dataset.h"
#include "widgets/common/job.h"

class QComboBox;

namespace sightline {

class Plot;

/// One signal of one recording, true against released.
class SignalPanel : public QWidget {
    Q_OBJECT

public:
    SignalPanel();

    void setDataset(std::shared_ptr<const Dataset> dataset);
    void setDefence(const DisturbSettings& defence);

private:
    void redraw();

    std::shared_ptr<const Dataset> dataset_;
    DisturbSettings defence_;
    QComboBox* recording_;
    QComboBox* signal_;
    Plot* plot_;
    Job job_;
};

}  // namespace sightline
