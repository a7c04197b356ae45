#pragma once

#include <QDialog>

#include "privacy/recording/table_preview.h"

class QComboBox;
class QLabel;
class QPushButton;
class QTableWidget;

namespace sightline {

class Plot;
class SettingsForm;

/// Asks which columns of a table hold the poses and what they mean, and shows what the answer makes of its first rows.
class MappingDialog : public QDialog {
    Q_OBJECT

public:
    MappingDialog(TablePreview preview, ColumnMapping start, QWidget* parent = nullptr);

    /// Once accepted, a file that holds the mapping: the user's own, or one among the application's data.
    [[nodiscard]] const std::filesystem::path& mappingFile() const { return mappingFile_; }

    void accept() override;

private:
    /// Choosers for one list of columns.
    struct ColumnPickers {
        std::vector<std::string>* names;
        std::vector<QComboBox*> boxes;
    };

    QWidget* makeColumnGrid();
    void load();
    void save();
    void showMapping();
    void updatePreview();
    void showPoses(const Trajectory& trajectory);

    TablePreview preview_;
    ColumnMapping mapping_;
    std::filesystem::path mappingFile_;
    std::vector<ColumnPickers> pickers_;
    QComboBox* time_ = nullptr;
    SettingsForm* form_;
    QTableWidget* poses_;
    Plot* plot_;
    QLabel* summary_;
    QLabel* problem_;
    QPushButton* save_;
    QPushButton* open_;
};

}  // namespace sightline
