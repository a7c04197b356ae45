#pragma once

#include <QWidget>

#include "privacy/attack/privacy_figures.h"

class QComboBox;
class QPushButton;

namespace sightline {

class Plot;
class StatTile;

/// The outcomes so far: all their rates, and the chosen one's numbers, confusion matrix and features.
class OutcomesView : public QWidget {
    Q_OBJECT

public:
    /// `signalPanel` takes the fourth place beside the three plots.
    explicit OutcomesView(QWidget* signalPanel);

    /// Shows it, in place of any with the same name.
    void add(NamedOutcome outcome);
    void clear();

signals:
    /// The user picked it from the list.
    void chosen(const sightline::DefenceOutcome& outcome);

private:
    void showChosen();
    void showTiles(const DefenceOutcome& outcome);
    void exportTable();

    std::vector<NamedOutcome> outcomes_;
    QComboBox* list_;
    QPushButton* export_;
    StatTile* across_;
    StatTile* vote_;
    StatTile* within_;
    StatTile* cost_;
    Plot* rates_;
    Plot* confusion_;
    Plot* importance_;
};

}  // namespace sightline
