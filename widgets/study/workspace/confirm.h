#pragma once

#include <QMessageBox>
#include <QPushButton>
#include <functional>

namespace sightline::study {

/// Asks without blocking, and calls `act` if the button named `verb` is pressed. Enter cancels.
inline void confirm(QWidget* parent, const QString& question, const QString& verb, const std::function<void()>& act) {
    auto* box = new QMessageBox(QMessageBox::Question, "Sightline", {}, QMessageBox::Cancel, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(question);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box->addButton(verb, QMessageBox::AcceptRole), &QPushButton::clicked, parent, act);
    box->open();
}

}  // namespace sightline::study
