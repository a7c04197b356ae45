#pragma once

#include <QLineEdit>
#include <QTest>

namespace sightline::test {

/// Types over the field of the setting `key`, and presses Return.
inline void typeInto(const QWidget& within, const QString& key, const QString& text) {
    auto* field = within.findChild<QWidget*>(key);
    auto* line = field->inherits("QLineEdit") ? static_cast<QLineEdit*>(field) : field->findChild<QLineEdit*>();
    line->selectAll();
    QTest::keyClicks(line, text);
    QTest::keyClick(line, Qt::Key_Return);
}

}  // namespace sightline::test
