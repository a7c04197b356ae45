#include "widgets/study/participant/pages.h"

#include <QKeyEvent>
#include <QLineEdit>

#include "study/design/wording.h"
#include "widgets/common/parts.h"

namespace sightline::study {
namespace {

constexpr int textWidth = 780;

class SteadyButton : public QPushButton {
protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (!event->isAutoRepeat()) QPushButton::keyPressEvent(event);
    }
};

class FittingArea : public QScrollArea {
public:
    [[nodiscard]] QSize sizeHint() const override { return {textWidth, widget()->heightForWidth(textWidth) + 8}; }
};

/// In a row or, where their words are too long for that, in a column.
QWidget* buttonsOf(const QList<QPushButton*>& buttons) {
    constexpr int padding = 54;
    QFont font;
    font.setPixelSize(19);
    int width = 0;
    for (const QPushButton* each : buttons) width += QFontMetrics(font).horizontalAdvance(each->text()) + padding;
    QList<QWidget*> parts(buttons.begin(), buttons.end());
    return width > textWidth ? column(parts) : row(parts << nullptr);
}

}  // namespace

QPushButton* pageButton(const PageButton& button) {
    auto* made = new SteadyButton;
    made->setText(QString(button.text).replace('&', "&&"));
    made->setAutoDefault(true);
    QObject::connect(made, &QPushButton::clicked, made, button.act);
    return made;
}

QScrollArea* fitting(QWidget* content) {
    auto* area = new FittingArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

QFrame* page(const QString& title, QWidget* body, const QList<QPushButton*>& buttons, const QString& keys,
             QWidget* first) {
    auto* frame = new QFrame;
    frame->setObjectName("page");
    auto* layout = new QVBoxLayout(frame);
    layout->setContentsMargins(40, 22, 40, 16);
    layout->setSpacing(14);
    layout->addWidget(pageText(title, "title"));
    layout->addWidget(body, 1);
    layout->addWidget(buttonsOf(buttons));
    layout->addWidget(pageText(keys, "keys"));
    frame->setFocusProxy(first != nullptr ? first : buttons.front());
    return frame;
}

QFrame* messagePage(const Design& design, const QString& title, const QString& text,
                    const std::vector<PageButton>& buttons, bool mustChoose) {
    QList<QPushButton*> made;
    for (const PageButton& button : buttons) made << pageButton(button);
    QLabel* label = pageText(text);
    label->setAlignment(Qt::AlignLeading | Qt::AlignTop);
    QScrollArea* body = fitting(label);
    return page(title, body, made, phrase(design, "keys_page"), mustChoose ? body : nullptr);
}

QFrame* closingPage(const Design& design, const QString& text, const QString& exitCode,
                    const std::function<void()>& leave) {
    const QString title = phrase(design, "thanks");
    if (exitCode.isEmpty()) return page(title, pageText(text), {pageButton({phrase(design, "close"), leave})}, {});
    auto* code = new QLineEdit;
    code->setEchoMode(QLineEdit::Password);
    code->setPlaceholderText(phrase(design, "exit_code"));
    QPushButton* unlock =
        pageButton({phrase(design, "unlock"), [code, exitCode, leave, wrong = phrase(design, "wrong_code")] {
                        if (code->text() == exitCode) return leave();
                        code->clear();
                        code->setPlaceholderText(wrong);
                    }});
    QObject::connect(code, &QLineEdit::returnPressed, unlock, &QPushButton::click);
    return page(title, column({pageText(text), code}), {unlock}, {}, code);
}

}  // namespace sightline::study
