#pragma once

#include <QWidget>

#include "widgets/train/run_book.h"

class QListWidget;
class QPushButton;

namespace sightline {

/// Picks the current run and those to plot, and opens, resumes, exports, renames and deletes runs.
class RunList : public QWidget {
    Q_OBJECT

public:
    explicit RunList(RunBook& book);

private:
    void refresh();
    void exportPolicy();
    void rename();
    void remove();

    RunBook& book_;
    QListWidget* list_;
    QPushButton* open_;
    QPushButton* resume_;
    QPushButton* export_;
    QPushButton* rename_;
    QPushButton* delete_;
};

}  // namespace sightline
