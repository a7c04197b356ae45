#include "widgets/methods/methods_dialog.h"

#include <QComboBox>
#include <QListWidget>

#include "learning/policies/output_policy.h"
#include "privacy/plugins/own_defence.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"

namespace sightline {

MethodsDialog::MethodsDialog(QWidget* parent)
    : QDialog(parent), form_(new SettingsForm(settings_.describe())), list_(new QListWidget) {
    setWindowTitle("Your own methods");
    QPushButton* addButton = primaryButton("Add", "add");
    QPushButton* remove = button("Remove", "remove");
    QPushButton* close = button("Close");
    for (QPushButton* each : {addButton, remove, close}) each->setAutoDefault(false);
    QLabel* hint = plainLabel(
        "Give a name and one source. It then stands beside the built-in methods in every workspace.", TextRole::Hint);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(card("Added", column({list_, row({nullptr, remove})}, 0)), 1);
    layout->addWidget(card("New", column({hint, form_, row({new JobBar(checking_), nullptr, addButton})})));
    layout->addWidget(row({nullptr, close}));
    resize(640, 560);

    connect(addButton, &QPushButton::clicked, this, &MethodsDialog::add);
    connect(close, &QPushButton::clicked, this, &QDialog::accept);
    connect(list_, &QListWidget::currentRowChanged, remove,
            [remove](int current) { remove->setEnabled(current >= 0); });
    connect(remove, &QPushButton::clicked, this, [this] {
        attempt(this, [&] { removeOwnMethod(list_->currentItem()->data(Qt::UserRole).toString().toStdString()); });
        listMethods();
    });
    remove->setEnabled(false);
    listMethods();
}

void MethodsDialog::add() {
    checking_.start(
        [settings = settings_](const Progress&) {
            OwnMethod method = checkedMethod(settings);
            addOwnMethod(method);
            return method;
        },
        [this](const OwnMethod& method) {
            settings_ = {};
            form_->refresh();
            listMethods();
            emit added(method);
        });
}

void MethodsDialog::listMethods() {
    list_->clear();
    attempt(this, [&] {
        for (const OwnMethod& method : ownMethods()) {
            auto* item =
                new QListWidgetItem(qString(method.name + "  ·  " + ownMethodKinds[static_cast<int>(method.kind)] +
                                            "  ·  " + method.source),
                                    list_);
            item->setData(Qt::UserRole, qString(method.name));
        }
    });
}

void offerInOpenLists(const QWidget& workspaces, const OwnMethod& method) {
    const std::vector<std::string> names = method.kind == OwnMethod::Kind::Policy ? policyNames() : defenceNames();
    for (QComboBox* box : workspaces.findChildren<QComboBox*>()) {
        const bool listsThisKind = box->itemText(0) == qString(names[0]) && box->itemText(1) == qString(names[1]);
        if (!listsThisKind || box->findText(qString(method.name)) >= 0) continue;
        const QSignalBlocker quiet(box);
        box->insertItem(static_cast<int>(names.size()) - 1, qString(method.name));
    }
}

}  // namespace sightline
