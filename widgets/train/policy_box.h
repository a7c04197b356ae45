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
    const auto follow = [box, &book] {
        QStringList names;
        for (const std::string& name : book.policyChoices()) names.append(qString(name));
        for (int index = 0; box->count() > names.size();) {
            if (names.contains(box->itemText(index))) {
                ++index;
            } else {
                box->removeItem(index);
            }
        }
        for (int index = 0; index < names.size(); ++index) {
            index < box->count() ? box->setItemText(index, names[index]) : box->addItem(names[index]);
        }
    };
    follow();
    box->setCurrentText(first);
    QObject::connect(&book, &RunBook::runsChanged, box, follow);
    return box;
}

}  // namespace sightline
