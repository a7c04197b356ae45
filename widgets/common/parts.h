#pragma once

#include <QBoxLayout>
#include <QFrame>
#include <QLabel>
#include <QPushButton>
#include <filesystem>
#include <functional>

// Small pieces that give every workspace one look. Every label here shows its text as plain text.
namespace sightline {

enum class TextRole { Body, Hint, Error, Heading, Title, Figure };

/// Hints and errors wrap.
QLabel* plainLabel(const QString& text = {}, TextRole role = TextRole::Body);

/// `icon` names a file in resources/icons. Tests find a button by its text.
QPushButton* button(const QString& text, const QString& icon = {}, const QString& tooltip = {});
QPushButton* primaryButton(const QString& text, const QString& icon = {}, const QString& tooltip = {});

/// A widget that lays `parts` out with no margin. A null part is stretch; `grows` is the index that takes spare room.
QWidget* row(const QList<QWidget*>& parts, int grows = -1);
QWidget* column(const QList<QWidget*>& parts, int grows = -1);

/// Panes with their starting sizes. `grows` is the one that takes spare room; by default all share it.
QWidget* split(Qt::Orientation orientation, const std::vector<std::pair<QWidget*, int>>& panes, int grows = -1);

/// A rounded panel. `title` may be empty.
QFrame* card(const QString& title, QWidget* content);

/// Scrolls vertically, and is as wide as its content.
QWidget* scrolling(QWidget* content);

/// A headline number with its caption.
class StatTile : public QFrame {
public:
    explicit StatTile(const QString& caption, const QString& tooltip = {});
    void setValue(const QString& value, const QString& note = {});
    [[nodiscard]] QString value() const { return value_->text(); }

private:
    QLabel* value_;
    QLabel* note_;
};

/// Opens a message without blocking.
void showError(QWidget* parent, const QString& message);

/// Runs `work`, and shows what it throws. Returns whether it succeeded.
bool attempt(QWidget* parent, const std::function<void()>& work);

/// These return an empty path on cancel, and start in the folder used last. `filter` is as in "Videos (*.mp4)".
std::filesystem::path askOpenFile(QWidget* parent, const QString& title, const QString& filter = {});
std::filesystem::path askFolder(QWidget* parent, const QString& title);
/// A name without an extension gets that of the chosen filter, before any question about overwriting.
std::filesystem::path askSaveFile(QWidget* parent, const QString& title, const QString& filter, const QString& name);

}  // namespace sightline
