#pragma once

#include <QWidget>

#include "widgets/train/run_book.h"

class QListWidget;
class QPushButton;

namespace sightline {

/// Picks the current run and those to plot, and opens, resumes and exports runs.
class RunList : public QWidget {
    Q_OBJECT

public:
    explicit RunList(RunBook& book);

private:
    void refresh();
    void exportPolicy();

    RunBook& book_;
    QListWidget* list_;
    QPushButton* open_;
    QPushButton* resume_;
    QPushButton* export_;
};

}  // namespace sightline
