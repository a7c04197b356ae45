#include "widgets/replay/replay_workspace.h"

#include <QCheckBox>
#include <QComboBox>
#include <QPushButton>

#include "core/files/files.h"
#include "privacy/replay/cameras.h"
#include "scene/import/model_import.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"
#include "widgets/common/timeline.h"
#include "widgets/privacy/open_recording.h"
#include "widgets/replay/clip_panel.h"
#include "widgets/replay/path_view.h"
#include "widgets/replay/quality_curves.h"
#include "widgets/replay/replay_views.h"

namespace sightline {
namespace {

QString legendOf(Overlay overlay) {
    switch (overlay) {
    case Overlay::Error:
        return QString("Black is exact; yellow is %1 levels off or more.").arg(hottestError);
    case Overlay::Depth:
        return "Red is within 1 m; dark blue is the sky.";
    case Overlay::Holes:
        return "Blue came from earlier frames; orange is a guess.";
    default:
        return {};
    }
}

}  // namespace

ReplayWorkspace::ReplayWorkspace(ReplaySettings settings)
    : settings_(std::move(settings)),
      timeline_(new Timeline),
      views_(new ReplayViews),
      curves_(new QualityCurves),
      paths_(new PathView),
      clip_(new ClipPanel(player_, *timeline_)) {
    arrange(makeControls(), makeContent());
    connect(&player_, &ReplayPlayer::opened, this, &ReplayWorkspace::showReplay);
    connect(&player_, &ReplayPlayer::frameReady, this, &ReplayWorkspace::showFrame);
    connect(&player_, &ReplayPlayer::failed, this, [this](const QString& message) {
        timeline_->setPlaying(false);
        showError(this, message);
    });
    // After a failure or a cancel, the form goes back to what is being shown.
    connect(
        &player_.opening(), &Job::runningChanged, this,
        [this] {
            if (player_.opening().isRunning() || player_.replay() == nullptr) return;
            settings_ = player_.replay()->settings();
            showSettings();
        },
        Qt::QueuedConnection);
    connect(timeline_, &Timeline::timeChanged, this, &ReplayWorkspace::requestFrame);
    connect(timeline_, &Timeline::playingChanged, this, [this] {
        framesCounted_ = 0;
        counting_.start();
        requestFrame();
    });
    connect(curves_, &QualityCurves::timeClicked, timeline_, &Timeline::setTime);
    connect(clip_, &ClipPanel::exported, this, [this](const QString& file) { emit statusMessage("Exported " + file); });
    open(settings_);
}

QWidget* ReplayWorkspace::makeControls() {
    source_ = plainLabel({}, TextRole::Hint);
    form_ = new SettingsForm(without(settings_.describe(), {"file", "floors", "mapping"}));
    QPushButton* recording = button("Recording…", "open", "Open a recording of head poses");
    QPushButton* world = button("World…", "open", "Open your own glTF, GLB or OBJ world");
    connect(form_, &SettingsForm::changed, this, [this] { open(settings_); });
    connect(recording, &QPushButton::clicked, this, [this] {
        const auto file = askOpenFile(this, "Open a recording", recordingFilter);
        if (!file.empty()) chooseRecording(file);
    });
    connect(world, &QPushButton::clicked, this, [this] {
        const auto file = askOpenFile(this, "Open a world", "Models (*.gltf *.glb *.obj)");
        if (!file.empty()) openPath(file);
    });
    return column({card("Replay", column({row({recording, world}), source_, form_, new JobBar(player_.opening())})),
                   card("Clip", clip_), nullptr});
}

QWidget* ReplayWorkspace::makeContent() {
    auto* arrangement = new QComboBox;
    arrangement->setObjectName("arrangement");
    arrangement->addItems({"Side by side", "Wipe from disturbed", "Wipe from original"});
    overlay_ = new QComboBox;
    overlay_->setObjectName("overlay");
    overlay_->addItems({"No overlay", "Error heat map", "Depth", "Holes"});
    eyes_ = new QComboBox;
    eyes_->setObjectName("eyes");
    eyes_->addItems({"Left eye", "Right eye", "Both eyes", "Anaglyph"});
    markHands_ = new QCheckBox("True hands");
    markHands_->setObjectName("mark_hands");
    markHands_->setToolTip("Green rings show where the controllers really are and point");
    markHands_->setChecked(true);
    legend_ = plainLabel({}, TextRole::Hint);
    facts_ = plainLabel();
    facts_->setObjectName("speed");
    connect(arrangement, &QComboBox::currentIndexChanged, this, [this](int index) {
        const auto chosen = static_cast<ReplayViews::Arrangement>(index);
        const bool wiping = chosen != ReplayViews::Arrangement::SideBySide;
        views_->setArrangement(chosen);
        curves_->setLow(wiping);
        paths_->setVisible(!wiping);
    });
    for (QComboBox* box : {overlay_, eyes_})
        connect(box, &QComboBox::currentIndexChanged, this, &ReplayWorkspace::showViewStyle);
    connect(markHands_, &QCheckBox::toggled, this, &ReplayWorkspace::showViewStyle);

    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(row({arrangement, overlay_, eyes_, markHands_, legend_, facts_}, 4));
    layout->addWidget(views_, 5);
    layout->addWidget(timeline_);
    auto* below = new QHBoxLayout;
    below->addWidget(curves_, 5);
    below->addWidget(paths_, 2);
    for (QWidget* part : QList<QWidget*>{curves_, paths_})
        part->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);

    layout->addLayout(below, 1);
    return card({}, content);
}

void ReplayWorkspace::open(const ReplaySettings& settings) {
    settings_ = settings;
    showSettings();
    player_.open(settings_);
}

void ReplayWorkspace::chooseRecording(const std::filesystem::path& file) {
    openRecording(this, file, [this, file](Recording recording, const std::filesystem::path& mappingFile) {
        settings_.recording = file;
        settings_.mappingFile = mappingFile;
        // The floor belonged to the recording before.
        settings_.disturb.floor.reset();
        settings_.disturb.floors.clear();
        showSettings();
        player_.open(settings_, std::move(recording.trajectory));
    });
}

bool ReplayWorkspace::openPath(const std::filesystem::path& path) {
    const std::string extension = lowerExtension(path);
    if (isModelFile(path)) {
        settings_.world = path.string();
        open(settings_);
    } else if (extension == ".csv" || extension == ".tsv" || extension == ".txt") {
        chooseRecording(path);
    } else {
        return false;
    }
    return true;
}

std::string ReplayWorkspace::command() {
    return commandLineFor("replay", settings_.describe(), ReplaySettings().describe());
}

QString ReplayWorkspace::unsavedWork() const {
    return clip_->isRunning() ? "A clip is still being scored or exported." : "";
}

void ReplayWorkspace::showSettings() {
    const SettingList relevant = settings_.disturb.describeRelevant();
    for (const Setting& setting : without(settings_.disturb.describe(), {"floor", "floors"})) {
        form_->setShown(setting.key, std::ranges::count(relevant, setting.key, &Setting::key) > 0);
    }
    for (const char* key : {"world_scale", "world_origin"}) form_->setShown(key, isModelFile(settings_.world));
    form_->setShown("fov", !settings_.isStereo());
    form_->setShown("eye_distance", settings_.isStereo());
    form_->refresh();
}

void ReplayWorkspace::showReplay() {
    const Replay& replay = *player_.replay();
    const HeadPaths& paths = *replay.paths();
    const std::filesystem::path& file = replay.settings().recording;
    source_->setText(QString("%1, floor at %2 m. The head is moved by %3 cm and turned by %4° on average; the app "
                             "draws %5° in %6 times the displayed pixels.")
                         .arg(file.empty() ? "Synthetic walker" : qString(file.filename().string()),
                              QString::number(paths.floor),
                              QString::number(100 * paths.cost.headOffset.value_or(0), 'f', 1),
                              QString::number(paths.cost.headTurnDeg.value_or(0), 'f', 1),
                              QString::number(fieldOfView(replay.rendered().front()).y(), 'f', 0),
                              QString::number(replay.renderedPixelShare(), 'f', 1)));
    eyes_->setVisible(replay.settings().isStereo());
    markHands_->setVisible(replay.settings().hands && paths.handError.reach);
    const double duration = replay.timeOf(replay.frameCount() - 1);
    curves_->restart(replay);
    paths_->setReplay(replay);
    clip_->clearScores();
    timeline_->setDuration(duration);
    if (std::exchange(shownRecording_, file) != file) timeline_->setTime(0);
    showViewStyle();
}

ViewStyle ReplayWorkspace::viewStyle() const {
    return {static_cast<Overlay>(overlay_->currentIndex()), static_cast<EyeLayout>(eyes_->currentIndex()),
            markHands_->isChecked()};
}

void ReplayWorkspace::showViewStyle() {
    legend_->setText(legendOf(viewStyle().overlay));
    clip_->setViewStyle(viewStyle());
    requestFrame();
}

void ReplayWorkspace::requestFrame() {
    player_.request(timeline_->time(), viewStyle(), timeline_->isPlaying());
}

void ReplayWorkspace::showFrame(const ShownFrame& frame) {
    views_->showFrame(frame);
    curves_->add(frame.time, frame.scores);
    paths_->setTime(frame.time);
    const QString cost = QString("Compensator %1 ms").arg(frame.compensateMs, 0, 'f', 1);
    if (!timeline_->isPlaying()) return facts_->setText(cost);
    ++framesCounted_;
    if (counting_.elapsed() < 1000) return;
    const double rate = 1000.0 * std::exchange(framesCounted_, 0) / counting_.restart();
    facts_->setText(QString("%1 frames/s · %2").arg(rate, 0, 'f', 0).arg(cost));
}

}  // namespace sightline
