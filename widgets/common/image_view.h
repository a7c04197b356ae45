#pragma once

#include <QImage>
#include <QWidget>

class QMenu;

namespace sightline {

/// A picture, scaled to fit, under a caption. Its context menu saves or copies it.
class ImageView : public QWidget {
    Q_OBJECT

public:
    explicit ImageView(QString caption = {}, QWidget* parent = nullptr);

    void setImage(const QImage& image);
    [[nodiscard]] const QImage& image() const { return image_; }
    /// A valid `color` puts a dot before it.
    void setCaption(const QString& caption, const QColor& color = {});
    /// Shown at the right of the caption, such as a score.
    void setNote(const QString& note, const QColor& color = {});
    /// Where the picture is drawn.
    [[nodiscard]] QRect imageRect() const;

    [[nodiscard]] QSize sizeHint() const override { return {320, 200}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {96, 72}; }

signals:
    void resized();
    /// The moment to add more actions.
    void menuOpening(QMenu* menu);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    [[nodiscard]] int captionHeight() const;

    QImage image_;
    QString caption_;
    QString note_;
    QColor captionColor_;
    QColor noteColor_;
};

/// Adds "Save picture…" and "Copy picture".
void addPictureActions(QMenu& menu, QWidget* parent, const std::function<QImage()>& picture);

}  // namespace sightline
