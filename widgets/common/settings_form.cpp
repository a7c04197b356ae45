#include "widgets/common/settings_form.h"

#include <QFormLayout>
#include <QScopedValueRollback>
#include <QToolButton>

#include "core/base/error.h"
#include "core/files/json.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"

namespace sightline {
namespace {

QString tooltipOf(const Setting& setting) {
    QString text = qString(setting.help);
    if (std::isfinite(setting.min) && std::isfinite(setting.max)) {
        text += QString("\nFrom %1 to %2 %3").arg(setting.min).arg(setting.max).arg(qString(setting.unit));
    } else if (!setting.unit.empty()) {
        text += "\nIn " + qString(setting.unit);
    }
    return plainRichText(text);
}

}  // namespace

SettingsForm::SettingsForm(SettingList settings, QWidget* parent)
    : QWidget(parent),
      settings_(std::move(settings)),
      layout_(new QFormLayout(this)),
      more_(new QToolButton),
      error_(plainLabel({}, TextRole::Error)) {
    layout_->setContentsMargins(0, 0, 0, 0);
    layout_->setVerticalSpacing(5);
    layout_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    more_->setCheckable(true);
    more_->setText("More settings");
    connect(more_, &QToolButton::toggled, this, &SettingsForm::updateRows);

    for (const Setting& setting : settings_) {
        fields_.push_back(makeField(setting, [this, &setting](const std::string& text) { enter(setting, text); }));
    }
    for (const bool advanced : {false, true}) {
        if (advanced) layout_->addRow(more_);
        for (std::size_t i = 0; i < settings_.size(); ++i) {
            const Setting& setting = settings_[i];
            if (setting.isAdvanced != advanced) continue;
            QWidget* field = fields_[i].widget;
            field->setObjectName(qString(setting.key));
            field->setToolTip(tooltipOf(setting));
            field->setAccessibleName(qString(setting.label));
            if (setting.is<bool>()) {
                layout_->addRow(field);
                continue;
            }
            QLabel* label = plainLabel(qString(setting.label));
            label->setToolTip(field->toolTip());
            layout_->addRow(label, field);
        }
    }
    layout_->addRow(error_);
    error_->hide();
    updateRows();
    refresh();
}

void SettingsForm::refresh() {
    const QScopedValueRollback guard(refreshing_, true);
    for (const SettingField& field : fields_) field.refresh();
}

void SettingsForm::setShown(const std::string& key, bool shown) {
    if (shown ? hidden_.erase(key) > 0 : hidden_.insert(key).second) updateRows();
}

void SettingsForm::updateRows() {
    bool anyAdvanced = false;
    for (std::size_t i = 0; i < settings_.size(); ++i) {
        const bool applies = !hidden_.contains(settings_[i].key);
        anyAdvanced = anyAdvanced || (applies && settings_[i].isAdvanced);
        layout_->setRowVisible(fields_[i].widget, applies && (!settings_[i].isAdvanced || more_->isChecked()));
    }
    layout_->setRowVisible(more_, anyAdvanced);
}

bool SettingsForm::enter(const std::string& key, const std::string& text) {
    const auto setting = std::ranges::find(settings_, key, &Setting::key);
    if (setting == settings_.end()) return false;
    enter(*setting, text);
    return true;
}

void SettingsForm::enter(const Setting& setting, const std::string& text) {
    if (refreshing_) return;
    const Json before = setting.value();
    try {
        setting.setText(text);
        error_->hide();
    } catch (const InputError& error) {
        error_->setText(qString(setting.label + ": " + error.what()));
        error_->show();
    }
    refresh();
    if (setting.value() != before) emit changed(qString(setting.key));
}

}  // namespace sightline
