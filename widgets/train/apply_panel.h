#pragma once

#include <QWidget>

#include "widgets/train/run_book.h"

class QComboBox;

namespace sightline {

class Document;
class UserViewRow;

/// Shows what a policy would make of the open scene, following it as it trains, and applies it with one click.
class ApplyPanel : public QWidget {
    Q_OBJECT

public:
    ApplyPanel(Document& document, const RunBook& book);

    /// Does nothing while hidden.
    void preview();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void apply();

    Document& document_;
    const RunBook& book_;
    QComboBox* policy_;
    UserViewRow* views_;
    Job previewJob_;
    Job applyJob_;
};

}  // namespace sightline
