#pragma once

#include <QWidget>
#include <functional>

#include "core/settings/settings.h"

namespace sightline {

/// The editor that suits a setting's type.
struct SettingField {
    QWidget* widget;
    /// Shows the setting's present value.
    std::function<void()> refresh;
};

/// `entered` gets what the user typed or chose, as text for `Setting::setText`. `setting` must outlive the field.
SettingField makeField(const Setting& setting, const std::function<void(const std::string&)>& entered);

}  // namespace sightline
