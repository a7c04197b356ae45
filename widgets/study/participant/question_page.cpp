#include "widgets/study/participant/question_page.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QRegularExpressionValidator>

#include "study/design/wording.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/study/participant/answer_panel.h"
#include "widgets/study/participant/pages.h"

namespace sightline::study {
namespace {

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
    QWidget* body = nullptr;
    QWidget* focus = nullptr;
    /// One for each of the page's questions. It is empty for one that has no valid reply.
    std::function<QStringList()> replies;
    QString keys;
};

/// Called when a reply changes, and when Enter is pressed.
struct FieldEvents {
    std::function<void()> edited;
    std::function<void()> entered;
};

ReplyField choiceField(const Design& design, const Question& question, const QString& given,
                       const FieldEvents& events) {
    auto* list = new OptionList;
    list->setWordWrap(true);
    list->addItems(linesAsTexts(question.options));
    list->setCurrentItem(list->findItems(given, Qt::MatchExactly).value(0));
    QObject::connect(list, &QListWidget::itemSelectionChanged, list, events.edited);
    QObject::connect(list, &QListWidget::itemActivated, list, events.entered);
    return {
        list, list,
        [list] { return QStringList(list->selectedItems().empty() ? QString() : list->selectedItems()[0]->text()); },
        phrase(design, "keys_options")};
}

ReplyField numberField(const Design& design, const Question& question, const QString& given,
                       const FieldEvents& events) {
    auto* line = new QLineEdit(given);
    // Digits of any script, and a point, a comma or the Arabic decimal mark.
    line->setValidator(new QRegularExpressionValidator(QRegularExpression(R"(-?\p{Nd}{0,9}[.,٫]?\p{Nd}{1,6})"), line));
    QObject::connect(line, &QLineEdit::textChanged, line, events.edited);
    QObject::connect(line, &QLineEdit::returnPressed, line, events.entered);
    QStringList limits;
    if (question.lowest) limits << phrase(design, "at_least").arg(*question.lowest, 0, 'g', 10);
    if (question.highest) limits << phrase(design, "at_most").arg(*question.highest, 0, 'g', 10);
    const auto reply = [line, question] {
        QString plain;
        for (const QChar letter : line->text())
            plain += letter.isDigit() ? QChar('0' + letter.digitValue()) : letter == '-' ? letter : QChar('.');
        return QStringList(line->hasAcceptableInput() && question.allows(plain.toDouble()) ? plain : QString());
    };
    return {column({line, pageText(limits.join(" · "), "keys")}), line, reply, phrase(design, "keys_number")};
}

ReplyField textField(const Design& design, const Question& /*question*/, const QString& given,
                     const FieldEvents& events) {
    auto* edit = new QPlainTextEdit(given);
    edit->setTabChangesFocus(true);
    QObject::connect(edit, &QPlainTextEdit::textChanged, edit, events.edited);
    return {edit, edit, [edit] { return QStringList(edit->toPlainText().trimmed()); }, phrase(design, "keys_page")};
}

ReplyField singleField(const Design& design, const Question& question, const QString& given,
                       const FieldEvents& events) {
    ReplyField field = std::array{choiceField, numberField, textField}[static_cast<int>(question.kind)](
        design, question, given, events);
    field.body = column({pageText(qString(question.text)), field.body});
    return field;
}

ReplyField gridField(const Design& design, const Block& block, const QStringList& given, const FieldEvents& events) {
    const QStringList options = linesAsTexts(block.options);
    QList<AnswerRow*> rows;
    for (const QString& item : linesAsTexts(block.items)) {
        auto* added = new AnswerRow(item, static_cast<int>(options.size()));
        added->pick(1 + static_cast<int>(options.indexOf(given[rows.size()])));
        rows << added;
    }
    auto* panel = new AnswerPanel(rows);
    QObject::connect(panel, &AnswerPanel::changed, panel, events.edited);
    QObject::connect(panel, &AnswerPanel::confirmed, panel, events.entered);
    const auto replies = [rows, options] {
        QStringList texts;
        for (const AnswerRow* each : rows) texts << options.value(each->point() - 1);
        return texts;
    };
    return {column({pageText(qString(block.introduction)), gridHeader(options), panel->scrolled()}, 2), panel, replies,
            keysOf(*panel, design, false)};
}

}  // namespace

QFrame* questionPage(const Session& session, int index, const std::function<void(const Replies&)>& replied,
                     const std::function<void()>& back) {
    const Design& design = session.design();
    const std::vector<QuestionPage> pages = session.pages();
    const std::vector<int> questions = pages[index].questions;
    const Question first = allQuestions(design)[questions.front()];
    const bool required = first.required && !session.hasStopped();
    QStringList given;
    for (const int question : questions)
        given << (session.replies().contains(question) ? qString(session.replies().at(question)) : "");

    const auto give = [questions, replied](const QStringList& texts) {
        Replies replies;
        for (int i = 0; i < std::ssize(questions); ++i) replies[questions[i]] = texts.value(i).toStdString();
        replied(replies);
    };
    const auto field = std::make_shared<ReplyField>();
    QPushButton* next = pageButton({phrase(design, "next"), [field, give] { give(field->replies()); }});
    const FieldEvents events = {[field, next, required] {
                                    const QStringList texts = field->replies();
                                    next->setEnabled(texts.count(QString()) < (required ? 1 : texts.size()));
                                },
                                [next] { next->click(); }};
    const std::optional<int> block = pages[index].block;
    *field = block ? gridField(design, design.blocks[*block], given, events)
                   : singleField(design, first, given.front(), events);
    events.edited();

    QList<QPushButton*> buttons = {next};
    if (!required) buttons << pageButton({phrase(design, "skip"), [give] { give({}); }});
    if (index > 0) buttons << pageButton({phrase(design, "back"), back});
    return page(phrase(design, "question_of").arg(index + 1).arg(pages.size()), field->body, buttons, field->keys,
                field->focus);
}

}  // namespace sightline::study
