#include "widgets/scene/outliner.h"

#include <QScopedValueRollback>
#include <map>
#include <set>

#include "scene/edit/catalogue.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace sightline {

Outliner::Outliner(Document& document) : document_(document) {
    setObjectName("outliner");
    setSelectionMode(ExtendedSelection);
    setUniformItemSizes(true);
    setIconSize({18, 18});
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    connect(&document, &Document::listsChanged, this, &Outliner::showEntities);
    connect(&document, &Document::changed, this, &Outliner::showEntities);
    connect(&document, &Document::selectionChanged, this, &Outliner::showSelection);
    connect(this, &QListWidget::itemSelectionChanged, this, [this] {
        if (following_) return;
        std::vector<EntityId> chosen;
        for (const QModelIndex& index : selectedIndexes()) chosen.push_back(ids_[index.row()]);
        const QScopedValueRollback guard(following_, true);
        document_.select(chosen);
    });
    showEntities();
}

void Outliner::showEntities() {
    const QScopedValueRollback guard(following_, true);
    std::map<std::string, QIcon> icons;
    ids_.clear();
    document_.scene().forEach([&](const auto& entity) {
        const int index = static_cast<int>(ids_.size());
        ids_.push_back(entity.id);
        if (index == count()) addItem(QString());
        item(index)->setText(qString(entity.name));
        const std::string kind = kindOf(entity);
        if (item(index)->data(Qt::UserRole) == qString(kind)) return;
        if (!icons.contains(kind)) icons[kind] = themedIcon(qString(kind));
        item(index)->setData(Qt::UserRole, qString(kind));
        item(index)->setIcon(icons[kind]);
    });
    model()->removeRows(static_cast<int>(ids_.size()), count() - static_cast<int>(ids_.size()));
}

void Outliner::showSelection() {
    if (following_) return;
    const QScopedValueRollback guard(following_, true);
    const std::set<EntityId> selected(document_.selection().begin(), document_.selection().end());
    QItemSelection rows;
    for (int i = 0; i < count(); ++i) {
        if (selected.contains(ids_[i])) rows.select(model()->index(i, 0), model()->index(i, 0));
    }
    selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    if (!rows.empty()) scrollTo(rows.front().topLeft());
}

}  // namespace sightline
