#pragma once

#include <QTreeWidget>

#include "study/design/design.h"

namespace sightline::study {

/// The parts of a design as a tree, and the edits that add, remove and reorder the items of its lists.
class DesignOutline : public QTreeWidget {
    Q_OBJECT

public:
    enum Section { Procedure, Clips, Texts, Conditions, Excerpts, Scales, Questions };

    explicit DesignOutline(Design& design);

    /// After the lists have changed. It keeps the selection where it can.
    void rebuild();
    void refreshNames();
    void select(int section, int item);
    [[nodiscard]] int section() const;
    /// −1 on a section itself.
    [[nodiscard]] int item() const;

    /// Those of the selected part that apply. They point into the design.
    [[nodiscard]] SettingList settings() const;

    [[nodiscard]] bool canAdd() const;
    [[nodiscard]] bool canMove(int by) const;
    /// A copy of the selected item, or a new one.
    void addItem();
    void removeItem();
    void moveItem(int by);

private:
    Design& design_;
};

}  // namespace sightline::study
