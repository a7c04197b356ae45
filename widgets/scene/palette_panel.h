#pragma once

#include <QWidget>

#include "scene/model/scene.h"

namespace sightline {

/// Buttons for all that can be added. Each can be clicked, or dragged into the viewport.
class PalettePanel : public QWidget {
    Q_OBJECT

public:
    PalettePanel();

signals:
    void chosen(const sightline::AnyEntity& entity);
    void importRequested();
    void tracksRequested();
};

}  // namespace sightline
