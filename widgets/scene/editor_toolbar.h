#pragma once

#include <QToolBar>

#include "widgets/scene/scene_editor.h"

class QComboBox;

namespace sightline {

/// Tools, cameras and overlays of a SceneEditor, with their shortcuts.
class EditorToolbar : public QToolBar {
public:
    EditorToolbar(SceneEditor& editor, Document& document);

private:
    void addTools();
    void addCameras();
    void addOverlays();
    void listCameras();

    SceneEditor& editor_;
    Document& document_;
    QComboBox* cameras_;
};

}  // namespace sightline
