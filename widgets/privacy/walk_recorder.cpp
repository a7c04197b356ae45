#include "widgets/privacy/walk_recorder.h"

#include <QComboBox>
#include <QKeyEvent>
#include <QMessageBox>

#include "core/pictures/image_file.h"
#include "privacy/recording/recording.h"
#include "widgets/common/image_view.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace sightline {

WalkRecorder::WalkRecorder(QWidget* parent)
    : QDialog(parent),
      walk_(walkingHalfSide),
      view_(new ImageView("Your view")),
      record_(primaryButton("Record", {}, "Starts or pauses. So does the space bar.")),
      save_(button("Save…", "save")) {
    setWindowTitle("Record a walk");
    auto* worlds = new QComboBox;
    for (const std::string& name : builtInWorldNames()) worlds->addItem(qString(name));
    worlds->setCurrentText("office");
    record_->setCheckable(true);
    save_->setEnabled(false);
    QPushButton* closeButton = button("Close");
    for (QPushButton* each : {record_, save_, closeButton}) each->setAutoDefault(false);
    view_->setFocusPolicy(Qt::StrongFocus);
    view_->installEventFilter(this);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(view_, 1);
    layout->addWidget(plainLabel(
        "Walk with W A S D or the arrows, drag to look around, and hold C to crouch. Only the head is recorded.",
        TextRole::Hint));
    layout->addWidget(new JobBar(baking_));
    layout->addWidget(row({plainLabel("World"), worlds, nullptr, record_, save_, closeButton}));
    resize(920, 640);

    connect(worlds, &QComboBox::currentTextChanged, this, &WalkRecorder::enterWorld);
    connect(record_, &QPushButton::toggled, this, [this](bool recording) {
        record_->setText(recording ? "Pause" : "Record");
        view_->setFocus();
    });
    connect(save_, &QPushButton::clicked, this, [this] {
        record_->setChecked(false);
        const std::filesystem::path file = askSaveFile(this, "Save the walk", "Recordings (*.csv)", "Walk_1");
        if (!file.empty()) saveAs(file);
    });
    connect(closeButton, &QPushButton::clicked, this, &WalkRecorder::reject);
    connect(&ticker_, &QTimer::timeout, this, &WalkRecorder::tick);
    clock_.start();
    ticker_.start(20);
    enterWorld(worlds->currentText());
}

void WalkRecorder::enterWorld(const QString& name) {
    view_->setFocus();
    baking_.start([name](const Progress& progress) { return WorldRenderer(loadWorld(name.toStdString()), progress); },
                  [this](WorldRenderer renderer) {
                      renderer_ = std::move(renderer);
                      draw();
                  });
}

Steering WalkRecorder::steering() const {
    const auto held = [this](Qt::Key key, Qt::Key other) {
        return heldKeys_.contains(key) || heldKeys_.contains(other) ? 1 : 0;
    };
    return {.forward = held(Qt::Key_W, Qt::Key_Up) - held(Qt::Key_S, Qt::Key_Down),
            .right = held(Qt::Key_D, Qt::Key_D) - held(Qt::Key_A, Qt::Key_A),
            .turnLeft = held(Qt::Key_Q, Qt::Key_Left) - held(Qt::Key_E, Qt::Key_Right),
            .crouch = heldKeys_.contains(Qt::Key_C)};
}

void WalkRecorder::tick() {
    walk_.advance(static_cast<double>(clock_.nsecsElapsed()) / 1e9, steering(), record_->isChecked());
    clock_.restart();
    save_->setEnabled(!recorded().samples.empty());
    if (record_->isChecked())
        view_->setNote(QString("%1 s recorded").arg(recorded().seconds(), 0, 'f', 1), themeColors().danger);
    const Pose head = walk_.head();
    if ((head.position - drawnHead_.position).norm() + head.orientation.angularDistance(drawnHead_.orientation) > 1e-3)
        draw();
}

void WalkRecorder::draw() {
    if (!renderer_) return;
    drawnHead_ = walk_.head();
    drawing_.startNext([renderer = *renderer_, camera = Camera::withVerticalFov(60, 800, 450, drawnHead_)](
                           const Progress&) { return toQImage(renderer.render(camera).color); },
                       [this](const QImage& picture) { view_->setImage(picture); });
}

bool WalkRecorder::eventFilter(QObject* watched, QEvent* event) {
    if (const auto* key = dynamic_cast<QKeyEvent*>(event); key != nullptr && !key->isAutoRepeat()) {
        if (event->type() == QEvent::KeyPress) heldKeys_.insert(key->key());
        if (event->type() == QEvent::KeyRelease) heldKeys_.remove(key->key());
        if (event->type() == QEvent::KeyPress && key->key() == Qt::Key_Space) record_->toggle();
    }
    if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) {
        constexpr double degreesPerPixel = 0.15;
        const QPointF turn = (std::exchange(lastMouse_, mouse->position()) - mouse->position()) * degreesPerPixel;
        if (event->type() == QEvent::MouseMove && mouse->buttons() == Qt::LeftButton) walk_.look(turn.x(), turn.y());
        if (mouse->button() == Qt::LeftButton) return true;
    }
    // A key that is let go elsewhere is never reported here.
    if (event->type() == QEvent::FocusOut) heldKeys_.clear();
    // Left to the dialog, the arrows would move the focus.
    if (event->type() == QEvent::KeyPress) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (key >= Qt::Key_Left && key <= Qt::Key_Down) return true;
    }
    return QDialog::eventFilter(watched, event);
}

void WalkRecorder::saveAs(const std::filesystem::path& file) {
    if (!attempt(this, [&] { writeRecordingFile(file, recorded(), {{}, nativeFormat({Head}), {}}); })) return;
    accept();
    emit saved(file);
}

void WalkRecorder::reject() {
    record_->setChecked(false);
    if (recorded().samples.empty() ||
        QMessageBox::question(this, windowTitle(), "Discard this walk?", QMessageBox::Discard | QMessageBox::Cancel,
                              QMessageBox::Cancel) == QMessageBox::Discard) {
        QDialog::reject();
    }
}

}  // namespace sightline
