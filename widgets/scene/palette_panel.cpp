#include "widgets/scene/palette_panel.h"

#include <QApplication>
#include <QDrag>
#include <QGridLayout>
#include <QMimeData>
#include <QMouseEvent>
#include <QToolButton>

#include "scene/edit/catalogue.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/scene/scene_editor.h"

namespace sightline {
namespace {

class PaletteButton : public QToolButton {
public:
    PaletteButton(const std::string& id, const QString& text) : id_(id) {
        setText(text);
        setIcon(themedIcon(qString(id)));
        setIconSize({20, 20});
        setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    }

protected:
    void mouseMoveEvent(QMouseEvent* event) override {
        if (!isDown() || rect().contains(event->pos()) || id_ == "imported") return QToolButton::mouseMoveEvent(event);
        setDown(false);
        auto* data = new QMimeData;
        data->setData(SceneEditor::paletteMimeType, QByteArray::fromStdString(id_));
        auto* drag = new QDrag(this);
        drag->setMimeData(data);
        drag->setPixmap(icon().pixmap(32));
        drag->exec(Qt::CopyAction);
    }

private:
    std::string id_;
};

}  // namespace

PalettePanel::PalettePanel() {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(0);
    std::array<int, 2> rows{};
    for (const CatalogueItem& item : catalogue()) {
        auto* button = new PaletteButton(item.id, qString(entityOf(item.entity).name));
        const std::array<QString, 3> kinds = {"A real object.", "A hologram.", "Someone who wears a headset."};
        button->setToolTip(kinds.at(item.entity.index()) + " Drag it into the scene, or click.");
        connect(button, &QToolButton::clicked, this, [this, &item] { emit chosen(item.entity); });
        const int column = std::holds_alternative<RealObject>(item.entity) ? 0 : 1;
        grid->addWidget(button, rows[column]++, column);
    }
    auto* import = new PaletteButton("imported", "Model…");
    import->setToolTip("A real object from a glTF, GLB or OBJ file.");
    connect(import, &QToolButton::clicked, this, &PalettePanel::importRequested);
    grid->addWidget(import, rows[1]++, 1);
    auto* tracks = new PaletteButton("imported", "Tracks…");
    tracks->setIcon(themedIcon("open"));
    tracks->setToolTip("A new scene from a KITTI drive's label file, or from a table of time, id, class and position.");
    connect(tracks, &QToolButton::clicked, this, &PalettePanel::tracksRequested);
    grid->addWidget(tracks, rows[1], 1);
}

}  // namespace sightline
