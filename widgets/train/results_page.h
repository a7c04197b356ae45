#pragma once

#include <QWidget>

#include "learning/evaluation/comparison.h"
#include "widgets/train/run_book.h"

class QComboBox;
class QLabel;
class QListWidget;
class QPushButton;
class QTableWidget;

namespace sightline {

class Document;
class Plot;

/// A table of policies by scenarios, cover over time, and the worst moments of the chosen cell.
class ResultsPage : public QWidget {
    Q_OBJECT

public:
    ResultsPage(const Document& document, const RunBook& book);

    /// The `compare-policies` command for what is set up here.
    [[nodiscard]] std::string command() const;
    [[nodiscard]] QString unsavedWork() const;

signals:
    /// `settings` has the moment's seed and its one scenario, or none for the open scene.
    void momentChosen(const sightline::EvaluateSettings& settings, const sightline::WorstMoment& moment);

private:
    QWidget* makeControls();
    [[nodiscard]] ComparisonSettings chosen() const;
    void listPolicies();
    void run();
    void showTable();
    void showCell();
    void chooseMoment(int index);
    void exportTable();

    const Document& document_;
    const RunBook& book_;
    ComparisonSettings settings_;
    bool useOpenScene_ = false;
    std::optional<Comparison> comparison_;
    bool exported_ = true;

    QListWidget* policies_;
    QComboBox* measure_;
    QLabel* caption_;
    QTableWidget* table_;
    Plot* overTime_;
    QListWidget* moments_;
    QPushButton* export_;
    Job job_;
};

}  // namespace sightline
