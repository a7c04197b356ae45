#include "widgets/classroom/remote_control.h"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QTabBar>

#include "widgets/common/settings_form.h"

namespace sightline {
namespace {

QAbstractButton* usableButton(QWidget& workspace, const QString& text) {
    for (QAbstractButton* button : workspace.findChildren<QAbstractButton*>()) {
        if (button->text() == text && button->isVisible() && button->isEnabled()) return button;
    }
    return nullptr;
}

}  // namespace

bool enterValue(QWidget& workspace, const QString& name, const QString& value) {
    for (SettingsForm* form : workspace.findChildren<SettingsForm*>()) {
        if (form->isVisible() && form->isEnabled() && form->enter(name.toStdString(), value.toStdString())) return true;
    }
    if (auto* box = workspace.findChild<QComboBox*>(name);
        box != nullptr && box->isEnabled() && box->findText(value) >= 0) {
        box->setCurrentIndex(box->findText(value));
        emit box->activated(box->currentIndex());
        return true;
    }
    const bool on = value == "true";
    if (QAbstractButton* button = usableButton(workspace, name); button != nullptr && button->isCheckable()) {
        if (button->isChecked() != on) button->click();
        return true;
    }
    for (QAction* action : workspace.findChildren<QAction*>()) {
        if (action->text() != name || !action->isCheckable()) continue;
        if (action->isChecked() != on) action->trigger();
        return true;
    }
    return false;
}

bool canPress(QWidget& workspace, const QString& text) {
    return usableButton(workspace, text) != nullptr;
}

bool press(QWidget& workspace, const QString& text) {
    if (QAbstractButton* button = usableButton(workspace, text)) {
        button->click();
        return true;
    }
    for (QTabBar* tabs : workspace.findChildren<QTabBar*>()) {
        for (int i = 0; i < tabs->count(); ++i) {
            if (tabs->tabText(i) != text || !tabs->isVisible()) continue;
            tabs->setCurrentIndex(i);
            return true;
        }
    }
    return false;
}

}  // namespace sightline
