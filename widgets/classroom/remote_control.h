#pragma once

#include <QWidget>

// Works a workspace's controls as a person would. Each returns false if the control is absent or disabled.
namespace sightline {

bool enterValue(QWidget& workspace, const QString& name, const QString& value);
bool canPress(QWidget& workspace, const QString& text);
bool press(QWidget& workspace, const QString& text);

}  // namespace sightline
