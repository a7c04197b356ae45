#pragma once

#include <QTableView>

#include "widgets/scene/live_scene.h"

namespace sightline {

/// Objects, then the other users, by users: how much of each is hidden, and by which hologram. Clicking a cell selects
/// that hologram. A cell's Qt::UserRole is its cover.
class CoverTable : public QTableView {
public:
    explicit CoverTable(LiveScene& live);
};

}  // namespace sightline
