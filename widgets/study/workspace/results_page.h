#pragma once

#include <QCheckBox>
#include <QComboBox>
#include <QTabWidget>

#include "study/report/figures.h"
#include "study/report/html_report.h"
#include "widgets/common/plot.h"
#include "widgets/study/workspace/run_page.h"

namespace sightline::study {

class ResultsPage : public QWidget {
    Q_OBJECT

public:
    ResultsPage();

    void setSnapshot(std::shared_ptr<const Snapshot> snapshot);
    [[nodiscard]] AnalysisSettings settings() const { return settings_; }
    [[nodiscard]] bool isExporting() const { return isExporting_; }

signals:
    void statusMessage(const QString& message);

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct Results;
    struct Export;

    void analyseIfShown();
    void display(Results results);
    void startExport();
    void continueExport(const std::shared_ptr<Export>& run);
    void setExporting(bool exporting);

    std::shared_ptr<const Snapshot> snapshot_;
    AnalysisSettings settings_;
    std::vector<NamedFigure> figures_;
    bool stale_ = true;
    bool isExporting_ = false;
    QLabel* banner_;
    QLabel* remarks_;
    QCheckBox* simulate_;
    QPushButton* export_;
    QComboBox* figureChoice_;
    Plot* plot_;
    QTabWidget* tables_;
    Job analysing_;
    Job exporting_;
};

}  // namespace sightline::study
