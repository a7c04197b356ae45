#pragma once

#include <QButtonGroup>
#include <QFrame>

#include "study/design/design.h"

namespace sightline::study {

/// One question that is answered by picking a point.
class AnswerRow : public QFrame {
    Q_OBJECT

public:
    /// A button for each of `texts`, with any `labels` beneath.
    AnswerRow(const QString& question, const QStringList& texts, const QStringList& labels = {});
    explicit AnswerRow(const Scale& scale);
    /// A row of a grid, under `gridHeader`.
    AnswerRow(const QString& item, int options);

    /// Counted from 1, and 0 until one is picked.
    [[nodiscard]] int point() const { return point_; }
    /// As if the participant had picked it. One that the row lacks changes nothing.
    void pick(int point);
    /// False if no point has that key. On a slider the keys stand for tenths.
    bool pickByKey(int digit);
    /// Towards the right of the screen. An unanswered row starts from its middle.
    void step(int points);
    [[nodiscard]] bool isSlider() const { return slider_ != nullptr; }
    void setMarked(bool marked);

signals:
    void picked();

private:
    explicit AnswerRow(int points);
    QWidget* addButtons(const QStringList& texts);
    void stack(const QString& question, QWidget* choices, const QStringList& labels);

    int points_;
    int point_ = 0;
    int firstKey_ = 1;
    QButtonGroup* buttons_;
    QWidget* slider_ = nullptr;
};

QWidget* gridHeader(const QStringList& options);

QStringList linesAsTexts(const std::string& text);

}  // namespace sightline::study
