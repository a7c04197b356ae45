#pragma once

#include <QWidget>
#include <set>

#include "widgets/common/setting_field.h"

class QFormLayout;
class QLabel;
class QToolButton;

namespace sightline {

/// A field per setting, which writes straight into the record. A field's object name is its key.
class SettingsForm : public QWidget {
    Q_OBJECT

public:
    explicit SettingsForm(SettingList settings, QWidget* parent = nullptr);

    /// Call it after changing the record in code.
    void refresh();
    /// As if the user had typed it. Returns false if there is no such setting.
    bool enter(const std::string& key, const std::string& text);
    /// For a setting that does not apply at the moment.
    void setShown(const std::string& key, bool shown);

signals:
    /// The user changed it, to a value within its limits.
    void changed(const QString& key);

private:
    void enter(const Setting& setting, const std::string& text);
    void updateRows();

    const SettingList settings_;
    std::vector<SettingField> fields_;
    std::set<std::string> hidden_;
    QFormLayout* layout_;
    QToolButton* more_;
    QLabel* error_;
    bool refreshing_ = false;
};

}  // namespace sightline
