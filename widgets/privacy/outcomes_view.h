#pragma once

#include <QWidget>

#include "privacy/audit/audit_report.h"

class QComboBox;
class QPushButton;

namespace sightline {

class Plot;
class StatTile;

/// The audits so far: each one's strongest attacker, and the chosen one's numbers and attackers.
class OutcomesView : public QWidget {
    Q_OBJECT

public:
    /// `signalPanel` takes the fourth place beside the three plots.
    explicit OutcomesView(QWidget* signalPanel);

    /// Shows it, in place of any with the same name. `defence` is empty for raw or already released recordings.
    void add(NamedAudit audit, std::optional<DisturbSettings> defence);
    void clear();
    [[nodiscard]] bool has(const std::string& name) const;

    /// Saves tables, each window's scores and figures.
    void exportTo(const std::filesystem::path& folder);
    [[nodiscard]] bool hasUnexported() const { return unexported_; }
    /// For outcomes that are quickly had again.
    void markAsExpendable() { unexported_ = false; }

signals:
    /// The user picked its outcome from the list.
    void chosen(const sightline::DisturbSettings& defence);

private:
    void showChosen();
    void showTiles(const AuditResult& result);

    std::vector<NamedAudit> audits_;
    std::vector<std::optional<DisturbSettings>> defences_;
    bool unexported_ = false;
    QComboBox* list_;
    QComboBox* detailKind_;
    QPushButton* export_;
    StatTile* strongest_;
    StatTile* head_;
    StatTile* equalError_;
    StatTile* cost_;
    Plot* rates_;
    Plot* attackers_;
    Plot* detail_;
};

}  // namespace sightline
