#pragma once

#include <QTimer>

#include "widgets/common/workspace.h"
#include "widgets/train/curve_plots.h"

class QPushButton;
class QTabWidget;

namespace sightline {

class ApplyPanel;
class ComparePage;
class Document;
class FederationDiagram;
class ResultsPage;
class SettingsForm;

/// Sets training up, shows it as it goes, and compares and applies policies.
class TrainWorkspace : public Workspace {
    Q_OBJECT

public:
    explicit TrainWorkspace(Document& document);

    [[nodiscard]] std::string command() override;
    bool openPath(const std::filesystem::path& path) override;
    [[nodiscard]] QString unsavedWork() const override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    SettingList formSettings();
    QWidget* makeControls();
    QWidget* makePages();
    void settingChanged(const QString& key);
    void updateButtons();
    void showRuns();

    Document& document_;
    RunOrder order_;
    TrainSettings& settings_ = order_.settings;
    std::string scenarioText_ = settings_.scenarios.front();
    bool useOpenScene_ = false;
    RunBook book_;
    CurvePlots plots_;
    /// Gathers the rounds of a quarter of a second into one redraw.
    QTimer redraw_;
    int redraws_ = 0;

    SettingsForm* form_ = nullptr;
    QPushButton* start_ = nullptr;
    QPushButton* pause_ = nullptr;
    QPushButton* stop_ = nullptr;
    QTabWidget* pages_ = nullptr;
    FederationDiagram* diagram_ = nullptr;
    ApplyPanel* apply_ = nullptr;
    ComparePage* compare_ = nullptr;
    ResultsPage* results_ = nullptr;
};

}  // namespace sightline
