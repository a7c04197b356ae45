#pragma once

#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <functional>

#include "study/design/design.h"
#include "widgets/study/participant/page_text.h"

// What a participant reads and fills in between the clips. Every page can be worked with the keyboard alone.
namespace sightline::study {

struct PageButton {
    QString text;
    std::function<void()> act;
};

/// Enter presses it while it has the focus, but an Enter that is held down from the page before does not.
QPushButton* pageButton(const PageButton& button);

/// As tall as `content`, and scrolls where the screen is not.
QScrollArea* fitting(QWidget* content);

/// `body` above a row of buttons and a line about the keys. The focus starts on `first`, or else on the first button.
QFrame* page(const QString& title, QWidget* body, const QList<QPushButton*>& buttons, const QString& keys,
             QWidget* first = nullptr);

/// With `mustChoose` the focus starts on the text, so that a stray Enter agrees to nothing.
QFrame* messagePage(const Design& design, const QString& title, const QString& text,
                    const std::vector<PageButton>& buttons, bool mustChoose = false);

/// The last page. `leave` is called once `exitCode`, if there is one, has been typed.
QFrame* closingPage(const Design& design, const QString& text, const QString& exitCode,
                    const std::function<void()>& leave);

}  // namespace sightline::study
