#pragma once

#include <QDialog>

#include "privacy/release/dataset_release.h"

namespace sightline {

/// Asks where a release goes and what it carries along.
class ReleaseDialog : public QDialog {
    Q_OBJECT

public:
    /// It edits `folder` and `settings` in place, so they must outlive it.
    ReleaseDialog(std::filesystem::path& folder, ReleaseSettings& settings, const QString& defence, QWidget* parent);
};

}  // namespace sightline
