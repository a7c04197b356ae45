#pragma once

#include <QTreeWidget>

#include "study/design/design.h"

namespace sightline::study {

/// The parts of a design as a tree, and the edits that add, remove and reorder the items of its lists.
class DesignOutline : public QTreeWidget {
    Q_OBJECT

public:
    enum Section { Procedure, Clips, Texts, Wording, Conditions, Excerpts, Scales, Questions, Blocks };

    explicit DesignOutline(Design& design);

    /// After the lists have changed. It keeps the selection where it can.
    void rebuild();
    void refreshNames();
    void select(int section, int item);
    [[nodiscard]] int section() const;
    /// −1 on a section itself.
    [[nodiscard]] int item() const;

    /// Those of the selected part that apply. They point into the design, or into this.
    [[nodiscard]] SettingList settings();
    /// Call it after one of those has changed.
    void noteChange(const QString& key);

    [[nodiscard]] bool canAdd() const;
    [[nodiscard]] bool canMove(int by) const;
    /// A copy of the selected item, or a new one. The first questionnaire is the one on simulator sickness.
    void addItem();
    void removeItem();
    void moveItem(int by);

private:
    Design& design_;
    /// Every phrase as participants read it, of which the design keeps only those that were changed.
    std::map<std::string, std::string> phrases_;
};

}  // namespace sightline::study
