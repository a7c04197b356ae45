#pragma once

#include <QDialog>

#include "study/methods/checked_method.h"
#include "widgets/common/job.h"

class QListWidget;

namespace sightline {

class SettingsForm;

/// Lists, adds and removes the user's own policies and defences.
class MethodsDialog : public QDialog {
    Q_OBJECT

public:
    explicit MethodsDialog(QWidget* parent);

signals:
    void added(const OwnMethod& method);

private:
    void add();
    void listMethods();

    MethodSettings settings_;
    SettingsForm* form_;
    QListWidget* list_;
    Job checking_;
};

/// Forms list the methods that there were when they were made. This adds a new one to those within `workspaces`.
void offerInOpenLists(const QWidget& workspaces, const OwnMethod& method);

}  // namespace sightline
