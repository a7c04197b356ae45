#include "widgets/scene/scene_workspace.h"

#include <QMenu>
#include <QMessageBox>

#include "core/base/error.h"
#include "core/files/files.h"
#include "scene/edit/catalogue.h"
#include "scene/edit/waypoints.h"
#include "scene/project/assets.h"
#include "scene/project/examples.h"
#include "scene/tracks/tracks.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"
#include "widgets/common/timeline.h"
#include "widgets/privacy/open_recording.h"
#include "widgets/scene/cover_table.h"
#include "widgets/scene/editor_toolbar.h"
#include "widgets/scene/inspector.h"
#include "widgets/scene/outliner.h"
#include "widgets/scene/palette_panel.h"
#include "widgets/scene/recorded_head.h"
#include "widgets/scene/user_views.h"

namespace sightline {

SceneWorkspace::SceneWorkspace(Document& document)
    : document_(document), live_(document), editor_(new SceneEditor(live_)), timeline_(new Timeline) {
    auto* palette = new PalettePanel;
    auto* inspector = new Inspector(live_);
    auto* views = new UserViews(live_);
    QWidget* lists = column(
        {card("Add", palette), card("In the scene", new Outliner(document)), policyControls(), new JobBar(fileJob_)},
        1);
    QWidget* stage = column({new EditorToolbar(*editor_, document), editor_, timeline_}, 1);
    stage->layout()->setSpacing(3);
    QWidget* top = split(Qt::Horizontal, {{card({}, stage), 720}, {card({}, scrolling(inspector)), 250}}, 0);
    QWidget* bottom =
        split(Qt::Horizontal, {{card({}, views), 570}, {card("What holograms hide", new CoverTable(live_)), 400}});
    arrange(split(Qt::Horizontal, {{lists, 205}, {split(Qt::Vertical, {{top, 450}, {bottom, 210}}), 985}}, 1));
    addEditActions();
    editor_->options().drawing.perceived = &live_.frame().perceived;

    connect(palette, &PalettePanel::chosen, this, &SceneWorkspace::addInView);
    connect(palette, &PalettePanel::importRequested, this, [this] {
        const auto file = askOpenFile(this, "Add a model", "Models (*.gltf *.glb *.obj)");
        if (!file.empty()) openPath(file);
    });
    connect(palette, &PalettePanel::tracksRequested, this, [this] {
        const auto file = askOpenFile(this, "Open tracks", "Tracks (*.txt *.csv *.tsv);;All files (*)");
        if (!file.empty()) openTracks(file);
    });
    connect(timeline_, &Timeline::timeChanged, &live_, &LiveScene::setTime);
    connect(inspector, &Inspector::seekRequested, timeline_, &Timeline::setTime);
    connect(inspector, &Inspector::recordingRequested, this, &SceneWorkspace::followRecording);
    connect(views, &UserViews::exportRequested, this,
            [this](std::size_t user) { exportView(std::to_string(user + 1)); });
    connect(&document, &Document::changed, this, &SceneWorkspace::followDocument);
    connect(&document, &Document::selectionChanged, this, &SceneWorkspace::followDocument);
    connect(&document, &Document::sceneReplaced, this, [this] {
        timeline_->setPlaying(false);
        timeline_->setTime(0);
    });
    followDocument();
}

// The panels observe `live_`, so they go before it.
SceneWorkspace::~SceneWorkspace() {
    qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
}

QWidget* SceneWorkspace::policyControls() {
    auto* form = new SettingsForm(policy_.describe());
    const auto choose = [this, form](const std::string& name) {
        policy_.name = name;
        form->refresh();
        form->setShown("guard", name != "none");
        const bool shares = !policy_.perception.isExact() && document_.scene().users.size() > 1;
        form->setShown("latency", !policy_.perception.isExact());
        form->setShown("pool", shares);
        form->setShown("link_latency", shares && policy_.perception.pool);
        live_.setPolicy(policy_);
    };
    connect(form, &SettingsForm::changed, this, [this, choose] { choose(std::string(policy_.name)); });
    connect(&document_, &Document::policyApplied, form, [choose] { choose("none"); });
    connect(&live_, &LiveScene::failed, form, [this, choose](const QString& message) {
        const bool exact = std::exchange(policy_.perception, {}).isExact();
        if (policy_.name != "none" || !exact) choose("none");
        showError(this, message);
    });
    for (const char* key : {"guard", "latency", "pool", "link_latency"}) form->setShown(key, false);
    return card("Preview a policy", form);
}

void SceneWorkspace::addEditActions() {
    const QList<QAction*> actions = {
        addAction("Duplicate", QKeySequence("Ctrl+D"), this,
                  [this] {
                      attempt(this, [&] {
                          document_.add("Duplicate", duplicatesOf(document_.scene(), document_.selection()));
                      });
                  }),
        addAction("Delete", QKeySequence::Delete, this, [this] { document_.remove(document_.selection()); }),
        addAction("Select all", QKeySequence::SelectAll, this,
                  [this] {
                      std::vector<EntityId> ids;
                      document_.scene().forEach([&](const Entity& entity) { ids.push_back(entity.id); });
                      document_.select(ids);
                  }),
        addAction("Frame the selection", QKeySequence("F"), editor_, &SceneEditor::frameSelection)};
    connect(editor_, &Viewport::menuOpening, this, [this, actions](QMenu* menu) {
        menu->addAction("Export an overview as a picture or a video…", this, [this] { exportView({}); });
        menu->addSeparator();
        menu->addActions(actions);
    });
}

void SceneWorkspace::followDocument() {
    timeline_->setDuration(std::max(8.0, document_.scene().duration()));
    std::vector<double> marks;
    if (document_.selection().size() == 1) {
        const std::vector<Waypoint>& path = document_.scene().find(document_.selection().front())->path;
        if (path.size() <= 100) std::ranges::transform(path, std::back_inserter(marks), &Waypoint::seconds);
    }
    timeline_->setMarks(marks);
}

void SceneWorkspace::addInView(AnyEntity entity) {
    // Along a spiral, so that one click after another does not stack them.
    const double turn = 2.4 * added_;
    const double radius = 36 * std::sqrt(added_++ % 12);
    editor_->addAt(std::move(entity), QRectF(editor_->rect()).center() +
                                          QPointF(radius * std::cos(turn), 24 + 0.6 * radius * std::sin(turn)));
}

bool SceneWorkspace::openPath(const std::filesystem::path& path) {
    std::optional<AnyEntity> entity = entityForFile(path);
    if (!entity) return false;
    const auto load = [loaded = *entity](const Progress& progress) mutable {
        progress.report(0, "Reading the file");
        AssetLoader().load(loaded);
        return loaded;
    };
    // Several files dropped together all arrive, so each gets a job of its own.
    auto* job = new Job(this);
    connect(job, &Job::failed, this, [this](const QString& message) { showError(this, message); });
    connect(job, &Job::runningChanged, job, [job](bool running) {
        if (!running) job->deleteLater();
    });
    job->start(load, [this](AnyEntity loaded) { addInView(std::move(loaded)); });
    return true;
}

void SceneWorkspace::openTracks(const std::filesystem::path& file) {
    fileJob_.startNext(
        [file](const Progress& progress) {
            return importTracks({file, {}, {}}, progress);
        },
        [this](Scene scene) {
            if (document_.isModified() &&
                QMessageBox::question(this, "Open tracks", "Discard the unsaved changes to the open scene?",
                                      QMessageBox::Discard | QMessageBox::Cancel,
                                      QMessageBox::Cancel) != QMessageBox::Discard) {
                return;
            }
            document_.reset(std::move(scene), {}, Document::State::Unsaved);
        });
}

void SceneWorkspace::followRecording(bool turnsOnly) {
    const auto file = askOpenFile(this, "Follow a recording", recordingFilter);
    if (file.empty()) return;
    openRecording(this, file,
                  [this, turnsOnly, id = document_.selection().front()](const Recording& recording,
                                                                        const std::filesystem::path&) {
                      std::vector<AnyEntity> users = document_.scene().copiesOf({id});
                      if (users.empty() || !std::holds_alternative<User>(users.front())) return;
                      User& user = std::get<User>(users.front());
                      attempt(this, [&] {
                          turnsOnly ? turnHeadLike(user, headPosesOf(recording), timeline_->duration())
                                    : followPoses(user, headPosesOf(recording));
                          document_.edit("Follow a recording", users);
                      });
                  });
}

SceneExportSettings SceneWorkspace::exportSettings() const {
    SceneExportSettings settings;
    settings.project = document_.file();
    settings.out = "view.png";
    settings.policy = policy_;
    settings.time = timeline_->time();
    const std::vector<User>& users = document_.scene().users;
    const auto viewer = std::ranges::find(users, editor_->options().drawing.viewer, &User::id);
    if (viewer != users.end()) settings.user = std::to_string(viewer - users.begin() + 1);
    return settings;
}

void SceneWorkspace::exportView(const std::string& user) {
    SceneExportSettings settings = exportSettings();
    settings.user = user;
    settings.out =
        askSaveFile(this, "Export the view", "Picture (*.png);;Video (*.mp4);;Lossless video (*.y4m)", "view");
    if (settings.out.empty()) return;
    if (lowerExtension(settings.out) != ".png") settings.time = 0;
    fileJob_.startNext(
        [scene = document_.scene(), settings](const Progress& progress) { exportSceneView(scene, settings, progress); },
        [this, settings] { emit statusMessage("Saved " + qString(settings.out)); });
}

std::string SceneWorkspace::command() {
    const bool onDisk = document_.file().empty() ? document_.scene() == crossingExample() : !document_.isModified();
    if (!onDisk) throw InputError("Save the project first: the command reads it from its file.");
    return commandLineFor("render", exportSettings().describe(), SceneExportSettings().describe());
}

void SceneWorkspace::showEvent(QShowEvent* /*event*/) {
    live_.setActive(true);
}

void SceneWorkspace::hideEvent(QHideEvent* /*event*/) {
    live_.setActive(false);
}

}  // namespace sightline
