#pragma once

#include <QComboBox>

#include "widgets/common/qt_text.h"
#include "widgets/train/run_book.h"

namespace sightline {

/// Chooses among the built-in policies and the runs of `book`.
inline QComboBox* policyBox(const RunBook& book, const QString& objectName, const QString& first) {
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setToolTip(QObject::tr("A baseline, the trained policy that comes with Sightline, or one of your runs."));
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    // Runs are never taken off the list, so only its end changes.
    const auto extend = [box, &book] {
        const std::vector<std::string> names = book.policyChoices();
        for (std::size_t index = box->count(); index < names.size(); ++index) box->addItem(qString(names[index]));
    };
    extend();
    box->setCurrentText(first);
    QObject::connect(&book, &RunBook::runsChanged, box, extend);
    return box;
}

}  // namespace sightline
