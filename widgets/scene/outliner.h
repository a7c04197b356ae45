#pragma once

#include <QListWidget>

#include "scene/project/document.h"

namespace sightline {

/// Lists the scene's entities, and shares the document's selection.
class Outliner : public QListWidget {
public:
    explicit Outliner(Document& document);

private:
    void showEntities();
    void showSelection();

    Document& document_;
    std::vector<EntityId> ids_;
    bool following_ = false;
};

}  // namespace sightline
