#pragma once

#include <QWidget>
#include <filesystem>

namespace sightline {

/// One page of the main window. It is made when first shown, opens on a ready example, and does no work while hidden.
class Workspace : public QWidget {
    Q_OBJECT

public:
    using QWidget::QWidget;

    /// The shell command that repeats what is set up here, for Edit › Copy as command. Empty if there is none.
    [[nodiscard]] virtual std::string command() { return {}; }

    /// Opens a file or folder that was dropped on the window. Returns false if it is not of this workspace's kind.
    virtual bool openPath(const std::filesystem::path& /*path*/) { return false; }

    /// For File › Save. Returns false if it has nothing of its own to save, and the scene is saved instead.
    virtual bool save() { return false; }

    /// What closing the window now would lose, as a sentence. Empty if nothing.
    [[nodiscard]] virtual QString unsavedWork() const { return {}; }

signals:
    /// For the status bar.
    void statusMessage(const QString& message);
    /// Asks the window to bring forward the workspace with this id.
    void showWorkspace(const QString& id);

protected:
    /// The usual arrangement: scrolling controls on the left, and `content` beside them.
    void arrange(QWidget* controls, QWidget* content);
    /// `content` alone.
    void arrange(QWidget* content);
};

}  // namespace sightline
