#include "widgets/study/participant/page_text.h"

#include <QAbstractTextDocumentLayout>
#include <QPainter>
#include <QRegularExpression>
#include <QTextDocument>

namespace sightline::study {
namespace {

/// QLabel itself never breaks a word, and would push the page wider than the screen.
class WrappingLabel : public QLabel {
public:
    [[nodiscard]] int heightForWidth(int width) const override { return qCeil(laidOut(width)->size().height()); }
    [[nodiscard]] QSize minimumSizeHint() const override { return {0, fontMetrics().height()}; }
    [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const std::unique_ptr<QTextDocument> document = laidOut(width());
        QPainter painter(this);
        if (alignment().testFlag(Qt::AlignVCenter))
            painter.translate(0, qRound((height() - document->size().height()) / 2));
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, palette().color(foregroundRole()));
        document->documentLayout()->draw(&painter, context);
    }

private:
    [[nodiscard]] QFont fontFor(int width) const {
        constexpr int smallestPixels = 11;
        QFont fitted = font();
        if (objectName() != "point") return fitted;
        static const QRegularExpression between(R"([\s\p{Han}])");
        for (const QString& word : text().split(between)) {
            while (fitted.pixelSize() > smallestPixels && QFontMetrics(fitted).horizontalAdvance(word) >= width) {
                fitted.setPixelSize(fitted.pixelSize() - 1);
            }
        }
        return fitted;
    }

    [[nodiscard]] std::unique_ptr<QTextDocument> laidOut(int width) const {
        ensurePolished();
        QTextOption option(alignment() & Qt::AlignHorizontal_Mask);
        option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
        option.setTextDirection(layoutDirection());
        auto document = std::make_unique<QTextDocument>();
        document->setDocumentMargin(0);
        document->setDefaultFont(fontFor(width));
        document->setDefaultTextOption(option);
        document->setPlainText(text());
        document->setTextWidth(width);
        return document;
    }
};

}  // namespace

QLabel* pageText(const QString& text, const char* style) {
    auto* label = new WrappingLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setObjectName(style);
    label->setWordWrap(true);
    if (label->objectName() == "point") label->setAlignment(Qt::AlignHCenter | Qt::AlignTop);
    return label;
}

}  // namespace sightline::study
