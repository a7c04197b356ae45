#include "widgets/scene/editor_toolbar.h"

#include <QActionGroup>
#include <QComboBox>
#include <QMenu>
#include <QToolButton>

#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace sightline {
namespace {

constexpr int fixedCameras = 3;

}  // namespace

EditorToolbar::EditorToolbar(SceneEditor& editor, Document& document)
    : editor_(editor), document_(document), cameras_(new QComboBox) {
    setIconSize({20, 20});
    addTools();
    addSeparator();
    addCameras();
    addOverlays();
}

void EditorToolbar::addTools() {
    using Kind = Handle::Kind;
    auto* tools = new QActionGroup(this);
    for (const auto& [name, key, kind] :
         {std::tuple{QString("Move"), "G", Kind::Move}, {"Rotate", "R", Kind::Turn}, {"Scale", "S", Kind::Scale}}) {
        QAction* action = addAction(themedIcon(name.toLower()), name, QKeySequence(key), this, [this, tool = kind] {
            editor_.options().tool = tool;
            editor_.update();
        });
        action->setToolTip(QString("%1 (%2)").arg(name, key));
        action->setCheckable(true);
        action->setChecked(kind == editor_.options().tool);
        tools->addAction(action);
    }
    QAction* snap = addAction(themedIcon("snap"), "Snap", QKeySequence("N"), this,
                              [this](bool on) { editor_.options().snap = on; });
    snap->setCheckable(true);
    snap->setToolTip(QString("Snap to %1 m, %2° and %3× (N, or hold Ctrl while dragging)")
                         .arg(Manipulation::snapMetres)
                         .arg(Manipulation::snapDegrees)
                         .arg(Manipulation::snapScale));
}

void EditorToolbar::addCameras() {
    cameras_->setObjectName("camera");
    cameras_->setToolTip(
        "Camera (1 perspective, 2 top, 3 side, 4 and up through a user's eyes; F frames the selection)");
    cameras_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    cameras_->setMinimumContentsLength(11);
    cameras_->setFocusPolicy(Qt::TabFocus);
    addWidget(cameras_);
    listCameras();
    connect(&document_, &Document::changed, this, &EditorToolbar::listCameras);
    connect(cameras_, &QComboBox::currentIndexChanged, this, [this](int index) {
        if (index >= fixedCameras) return editor_.lookThrough(cameras_->currentData().toInt());
        editor_.setViewpoint(static_cast<SceneEditor::Viewpoint>(index));
    });
    connect(&editor_, &SceneEditor::viewpointLeft, this, [this] {
        const QSignalBlocker quiet(cameras_);
        cameras_->setCurrentIndex(0);
    });
    for (int index = 0; index < 9; ++index) {
        editor_.addAction({}, QKeySequence(Qt::Key_1 + index), this, [this, index] {
            if (index < cameras_->count()) cameras_->setCurrentIndex(index);
        });
    }
}

void EditorToolbar::listCameras() {
    const QSignalBlocker quiet(cameras_);
    if (cameras_->count() == 0) cameras_->addItems({"Perspective", "Top", "Side"});
    int index = fixedCameras;
    for (const User& user : document_.scene().users) {
        if (index == cameras_->count()) cameras_->addItem({});
        cameras_->setItemText(index, "Eyes: " + qString(user.name));
        cameras_->setItemData(index++, user.id);
    }
    const bool throughEyes = cameras_->currentIndex() >= fixedCameras;
    while (cameras_->count() > index) cameras_->removeItem(index);
    if (throughEyes) cameras_->setCurrentIndex(std::max(0, cameras_->findData(editor_.options().drawing.viewer)));
}

void EditorToolbar::addOverlays() {
    auto* menu = new QMenu(this);
    menu->setToolTipsVisible(true);
    const auto offer = [&](const QString& text, const QString& tooltip, bool& option) {
        QAction* action = menu->addAction(text);
        action->setToolTip(tooltip);
        action->setCheckable(true);
        action->setChecked(option);
        connect(action, &QAction::toggled, this, [this, &option](bool on) {
            option = on;
            editor_.redraw();
        });
    };
    SceneEditor::Options& options = editor_.options();
    offer("Names", "Labels over users, holograms and objects.", options.drawing.labels);
    offer("Fields of view", "What each user's headset takes in.", options.drawing.frustums);
    offer("Sight lines", "From each user to the hazards that are hidden from them.", options.drawing.sightLines);
    offer("Hidden volumes", "The space that the selected hologram hides from each user.", options.hiddenVolumes);
    offer("Safe places", "Blue where the selected hologram could stand, and orange where it would hide a hazard.",
          options.safetyMap);
    auto* show = new QToolButton;
    show->setText("Show ▾");
    show->setMenu(menu);
    show->setPopupMode(QToolButton::InstantPopup);
    addWidget(show);
}

}  // namespace sightline
