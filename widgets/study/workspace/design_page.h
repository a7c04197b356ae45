#pragma once

#include "widgets/common/settings_form.h"
#include "widgets/study/workspace/clip_preview.h"
#include "widgets/study/workspace/design_outline.h"

namespace sightline::study {

class DesignPage : public QWidget {
    Q_OBJECT

public:
    explicit DesignPage(SourceOpener open);
    ~DesignPage() override;

    /// A frozen design can be read but not edited.
    void setDesign(const Design& design, bool frozen);
    [[nodiscard]] const Design& design() const { return design_; }
    [[nodiscard]] bool isFrozen() const { return frozen_; }
    /// Takes in what a field holds that has not been left yet.
    void finishTyping();

signals:
    void edited();

private:
    /// The form points into the design, so it goes before any list changes.
    void closeForm();
    void openForm();
    void restructure(const std::function<void()>& change);
    /// Edits in a row with the same non-empty `key` are undone together.
    void noteEdit(const QString& key);
    void undo();
    void refresh();

    Design design_;
    bool frozen_ = false;
    /// The last is the design as it is now.
    std::vector<Design> history_;
    QString lastKey_;
    int previewCondition_ = 0;
    int previewExcerpt_ = 0;

    DesignOutline* outline_;
    QWidget* formHolder_;
    SettingsForm* form_ = nullptr;
    std::size_t formSignature_ = 0;
    QLabel* guide_;
    QLabel* problems_;
    ClipPreview* preview_;
    StatTile* trials_;
    StatTile* minutes_;
    StatTile* clips_;
    QPushButton* add_;
    QPushButton* remove_;
    QPushButton* up_;
    QPushButton* down_;
    QPushButton* undo_;
};

}  // namespace sightline::study
