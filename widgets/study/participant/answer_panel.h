#pragma once

#include "study/store/records.h"
#include "widgets/study/participant/answer_row.h"

namespace sightline::study {

/// Rows that are answered from the keyboard: a digit answers the marked row and moves on, ↑ ↓ move the mark, and ← →
/// or − + move along the marked row.
class AnswerPanel : public QWidget {
    Q_OBJECT

public:
    /// `sides`, if there is one, comes first. It is never marked, and always has ← and →.
    explicit AnswerPanel(QList<AnswerRow*> rows, AnswerRow* sides = nullptr);

    [[nodiscard]] const QList<AnswerRow*>& rows() const { return rows_; }
    [[nodiscard]] AnswerRow* sides() const { return sides_; }
    [[nodiscard]] bool isComplete() const;

    /// It, in an area that scrolls to the marked row.
    QWidget* scrolled();

signals:
    void changed();
    void marked(QWidget* row);
    void confirmed();
    void replayAsked();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void mark(qsizetype row);
    bool answerMarkedRow(int key);

    QList<AnswerRow*> rows_;
    AnswerRow* sides_;
    qsizetype marked_ = 0;
};

/// The questions of `answer.trial`, starting from what `answer` has so far. Every change is written into it.
AnswerPanel* trialPanel(const Design& design, Answer& answer);

/// The line that tells the keys of `panel`.
QString keysOf(const AnswerPanel& panel, const Design& design, bool canReplay);

}  // namespace sightline::study
