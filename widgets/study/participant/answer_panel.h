#pragma once

#include <QButtonGroup>
#include <QWidget>

#include "study/store/records.h"

namespace sightline::study {

/// A trial's questions. The arrows choose a side, and 1 to 5 answer the marked scale and move on to the next.
class AnswerPanel : public QWidget {
    Q_OBJECT

public:
    /// Starts from the side and ratings that `answer` has so far.
    AnswerPanel(const Design& design, const Answer& answer);

    /// Writes the side and ratings into `answer`.
    void fillIn(Answer& answer) const;
    [[nodiscard]] bool isComplete() const;

signals:
    void changed();
    void marked(QWidget* row);
    void confirmed();
    void replayAsked();

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    QWidget* addChoices(const QStringList& texts, int chosen);
    void markScale(int scale);

    /// The side, in a pair study, and then each scale. A button's id is the Side or the rating.
    QList<QButtonGroup*> groups_;
    QList<QWidget*> scaleRows_;
    int firstScale_;
    int marked_ = 0;
};

}  // namespace sightline::study
