#include "widgets/common/image_view.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

#include "core/pictures/image_file.h"
#include "widgets/common/parts.h"
#include "widgets/common/theme.h"

namespace sightline {

ImageView::ImageView(QString caption, QWidget* parent) : QWidget(parent), caption_(std::move(caption)) {
    setObjectName(caption_);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void ImageView::setImage(const QImage& image) {
    image_ = image;
    update();
}

void ImageView::setCaption(const QString& caption, const QColor& color) {
    caption_ = caption;
    captionColor_ = color;
    update();
}

void ImageView::setNote(const QString& note, const QColor& color) {
    note_ = note;
    noteColor_ = color;
    update();
}

int ImageView::captionHeight() const {
    return caption_.isEmpty() && note_.isEmpty() ? 0 : fontMetrics().height() + 6;
}

QRect ImageView::imageRect() const {
    const QRect room = rect().adjusted(0, captionHeight(), 0, 0);
    if (image_.isNull()) return room;
    QRect fitted({}, image_.size().scaled(room.size(), Qt::KeepAspectRatio));
    fitted.moveCenter(room.center());
    return fitted;
}

void ImageView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::Antialiasing);
    const QRect area = imageRect();
    if (image_.isNull()) {
        painter.fillRect(area, themeColors().field);
    } else {
        // Scaling is several times faster from the screen's own format.
        painter.drawImage(area, image_.convertToFormat(QImage::Format_RGB32));
    }
    QRect line(area.left(), area.top() - captionHeight(), area.width(), captionHeight() - 2);
    if (captionColor_.isValid()) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(captionColor_);
        painter.drawEllipse(QPointF(line.left() + 5, line.center().y() + 1), 5, 5);
        line.setLeft(line.left() + 16);
    }
    painter.setPen(noteColor_.isValid() ? noteColor_ : themeColors().mutedText);
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter, note_);
    line.setRight(line.right() - fontMetrics().horizontalAdvance(note_) - 6);
    QFont bold = font();
    bold.setWeight(QFont::DemiBold);
    painter.setFont(bold);
    painter.setPen(themeColors().text);
    painter.drawText(line, Qt::AlignVCenter, QFontMetrics(bold).elidedText(caption_, Qt::ElideRight, line.width()));
}

void ImageView::resizeEvent(QResizeEvent* /*event*/) {
    emit resized();
}

void ImageView::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addPictureActions(*menu, this, [shown = image_] { return shown; });
    emit menuOpening(menu);
    menu->popup(event->globalPos());
}

void addPictureActions(QMenu& menu, QWidget* parent, const std::function<QImage()>& picture) {
    menu.addAction("Save picture…", parent, [parent, picture] {
        const auto file = askSaveFile(parent, "Save the picture", "PNG (*.png)", "view");
        if (!file.empty()) attempt(parent, [&] { writePng(file, picture()); });
    });
    menu.addAction("Copy picture", parent, [picture] { QApplication::clipboard()->setImage(picture()); });
}

}  // namespace sightline
