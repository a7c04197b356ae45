#pragma once

#include <QWidget>

#include "scene/project/document.h"
#include "widgets/common/job.h"

namespace sightline {

/// Opens and saves the document, and never drops unsaved work without asking.
class ProjectSession : public QObject {
    Q_OBJECT

public:
    ProjectSession(Document& document, QWidget* window);

    /// Returns false if the user would rather keep what is open.
    bool replaceWith(Scene scene);
    void open(const std::filesystem::path& file);
    void askAndOpen();
    /// These return whether the project is now saved.
    bool save();
    bool saveAs();
    /// Offers to save. Returns whether the document may be dropped.
    bool confirmDiscard();

    /// Newest first.
    static QStringList recentFiles();

signals:
    void saved(const QString& file);

private:
    bool saveTo(const std::filesystem::path& file);
    void remember();
    [[nodiscard]] std::filesystem::file_time_type timeOnDisk() const;

    Document& document_;
    QWidget* window_;
    /// Of the file, when this window last opened or saved it.
    std::filesystem::file_time_type knownTime_;
    Job openJob_;
};

}  // namespace sightline
