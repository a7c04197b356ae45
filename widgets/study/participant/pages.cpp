#include "widgets/study/participant/pages.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QRegularExpressionValidator>

#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"

namespace sightline::study {
namespace {

constexpr const char* usualKeys = "Tab moves · Enter chooses · Esc pauses or stops";

class SteadyButton : public QPushButton {
protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (!event->isAutoRepeat()) QPushButton::keyPressEvent(event);
    }
};

class FittingArea : public QScrollArea {
public:
    [[nodiscard]] QSize sizeHint() const override {
        constexpr int textWidth = 760;
        return {textWidth, widget()->heightForWidth(textWidth) + 8};
    }
};

class OptionList : public QListWidget {
public:
    [[nodiscard]] QSize sizeHint() const override { return {400, count() * sizeHintForRow(0) + 8}; }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        // Nothing is chosen at first, and the first arrow must not pass over the first option.
        if (event->key() == Qt::Key_Down && selectedItems().empty()) return setCurrentRow(0);
        QListWidget::keyPressEvent(event);
    }
};

struct ReplyField {
    QWidget* widget;
    std::function<QString()> reply;
    QString keys;
};

/// `edited` and `entered` are called when the reply changes and when Enter is pressed.
ReplyField replyField(const Question& question, const std::function<void()>& edited,
                      const std::function<void()>& entered) {
    if (question.kind == QuestionKind::Choice) {
        auto* list = new OptionList;
        list->setWordWrap(true);
        for (const std::string& option : question.optionList()) list->addItem(qString(option));
        QObject::connect(list, &QListWidget::itemSelectionChanged, list, edited);
        QObject::connect(list, &QListWidget::itemActivated, list, entered);
        return {list, [list] { return list->selectedItems().empty() ? QString() : list->selectedItems()[0]->text(); },
                "↑ ↓ choose · Enter goes on · Tab moves · Esc pauses or stops"};
    }
    if (question.kind == QuestionKind::Number) {
        auto* line = new QLineEdit;
        line->setValidator(new QRegularExpressionValidator(QRegularExpression("-?[0-9]{0,9}[.,]?[0-9]{1,6}"), line));
        QObject::connect(line, &QLineEdit::textChanged, line, edited);
        QObject::connect(line, &QLineEdit::returnPressed, line, entered);
        return {line, [line] { return line->hasAcceptableInput() ? line->text().replace(',', '.') : QString(); },
                "Type a number · Enter goes on · Tab moves · Esc pauses or stops"};
    }
    auto* edit = new QPlainTextEdit;
    edit->setTabChangesFocus(true);
    QObject::connect(edit, &QPlainTextEdit::textChanged, edit, edited);
    return {edit, [edit] { return edit->toPlainText().trimmed(); }, usualKeys};
}

}  // namespace

QPushButton* pageButton(const PageButton& button) {
    auto* made = new SteadyButton;
    made->setText(button.text);
    made->setAutoDefault(true);
    QObject::connect(made, &QPushButton::clicked, made, button.act);
    return made;
}

QLabel* pageText(const QString& text, const char* style) {
    QLabel* label = plainLabel(text);
    label->setObjectName(style);
    label->setWordWrap(true);
    return label;
}

QScrollArea* fitting(QWidget* content) {
    auto* area = new FittingArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    return area;
}

QFrame* page(const QString& title, QWidget* body, const QList<QPushButton*>& buttons, const QString& keys,
             QWidget* first) {
    auto* frame = new QFrame;
    frame->setObjectName("page");
    auto* layout = new QVBoxLayout(frame);
    layout->setContentsMargins(40, 28, 40, 20);
    layout->setSpacing(18);
    layout->addWidget(pageText(title, "title"));
    layout->addWidget(body, 1);
    QList<QWidget*> parts(buttons.begin(), buttons.end());
    layout->addWidget(row(parts << nullptr));
    layout->addWidget(pageText(keys, "keys"));
    frame->setFocusProxy(first != nullptr ? first : buttons.front());
    return frame;
}

QFrame* messagePage(const QString& title, const QString& text, const std::vector<PageButton>& buttons,
                    bool mustChoose) {
    QList<QPushButton*> made;
    for (const PageButton& button : buttons) made << pageButton(button);
    QLabel* label = pageText(text);
    label->setAlignment(Qt::AlignTop);
    QScrollArea* body = fitting(label);
    return page(title, body, made, usualKeys, mustChoose ? body : nullptr);
}

QFrame* questionPage(const QString& title, const Question& question,
                     const std::function<void(const std::string&)>& replied) {
    const auto field = std::make_shared<ReplyField>();
    QPushButton* next = pageButton({"Next", [field, replied] { replied(field->reply().toStdString()); }});
    next->setEnabled(false);
    *field = replyField(
        question, [field, next] { next->setEnabled(!field->reply().isEmpty()); }, [next] { next->click(); });
    QList<QPushButton*> buttons = {next};
    if (!question.required) buttons << pageButton({"Skip", [replied] { replied(""); }});
    return page(title, column({pageText(qString(question.text)), field->widget}), buttons, field->keys, field->widget);
}

QFrame* closingPage(const QString& title, const QString& text, const QString& exitCode,
                    const std::function<void()>& leave) {
    if (exitCode.isEmpty()) return page(title, pageText(text), {pageButton({"Close", leave})}, {});
    auto* code = new QLineEdit;
    code->setEchoMode(QLineEdit::Password);
    code->setPlaceholderText("Experimenter's exit code");
    QPushButton* unlock = pageButton({"Unlock", [code, exitCode, leave] {
                                          if (code->text() == exitCode) return leave();
                                          code->clear();
                                          code->setPlaceholderText("That is not the exit code");
                                      }});
    QObject::connect(code, &QLineEdit::returnPressed, unlock, &QPushButton::click);
    return page(title, column({pageText(text), code}), {unlock}, {}, code);
}

}  // namespace sightline::study
