#include "widgets/scene/inspector.h"

#include "core/files/json.h"
#include "scene/edit/catalogue.h"
#include "scene/edit/waypoints.h"
#include "scene/project/assets.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"

namespace sightline {
namespace {

SettingList settingsOf(AnyEntity& any) {
    return std::visit([](auto& entity) { return entity.describe(); }, any);
}

/// A project stores the id of an owner or an anchor; people choose among names.
Setting entityChoice(const Setting& setting, const std::string& none, const std::vector<const Entity*>& entities) {
    EntityId* id = std::get<int*>(setting.target);
    std::vector<EntityId> ids = {noEntity};
    std::vector<std::string> names = {none};
    for (const Entity* entity : entities) {
        ids.push_back(entity->id);
        names.push_back(std::to_string(names.size()) + ": " + entity->name);
    }
    Setting::Enum target = {[ids, id] { return int((std::ranges::find(ids, *id) - ids.begin()) % ids.size()); },
                            [ids, id](int index) { *id = ids[index]; }};
    return Setting(setting.key, target, setting.label, setting.help).oneOf(names);
}

Setting headsetChoice(User& user) {
    std::vector<std::string> names;
    std::ranges::transform(headsets(), std::back_inserter(names), &Headset::name);
    names.emplace_back("Other");
    const auto fits = [&user](const Headset& headset) {
        return headset.fovHorizontalDeg == user.fovHorizontalDeg && headset.fovVerticalDeg == user.fovVerticalDeg;
    };
    const auto choose = [&user](int index) {
        if (index == int(headsets().size())) return;
        user.fovHorizontalDeg = headsets()[index].fovHorizontalDeg;
        user.fovVerticalDeg = headsets()[index].fovVerticalDeg;
    };
    Setting::Enum target = {[fits] { return int(std::ranges::find_if(headsets(), fits) - headsets().begin()); },
                            choose};
    return Setting("headset", target, "Headset", "Sets the field of view.").oneOf(names);
}

/// Gives `any` the `values` that it has settings for. Its pose is the one at `seconds`.
void assignAt(AnyEntity& any, const Json& values, double seconds) {
    Entity& entity = entityOf(any);
    const Waypoint start = {0, entity.position, entity.angles};
    const Waypoint now = waypointAt(entity, seconds);
    entity.position = now.position;
    entity.angles = now.angles;
    for (const Setting& setting : settingsOf(any)) {
        if (values.contains(setting.key)) setting.setValue(values[setting.key]);
    }
    const Waypoint wanted = {now.seconds, std::exchange(entity.position, start.position),
                             std::exchange(entity.angles, start.angles)};
    if (wanted != now) placeAt(entity, seconds, wanted.position, wanted.angles);
}

}  // namespace

Inspector::Inspector(LiveScene& live) : live_(live), document_(live.document()) {
    setObjectName("inspector");
    (new QVBoxLayout(this))->setContentsMargins(0, 0, 0, 0);
    layout()->addWidget(new JobBar(assetJob_));
    connect(&document_, &Document::selectionChanged, this, &Inspector::rebuild);
    connect(&live, &LiveScene::stillChanged, this, &Inspector::refresh);
    connect(&assetJob_, &Job::failed, this, &Inspector::refresh);
    rebuild();
}

SettingList Inspector::fields() {
    if (!entity_) return sceneSettings_.describe();
    SettingList settings = settingsOf(*entity_);
    if (std::holds_alternative<Hologram>(*entity_)) {
        std::vector<const Entity*> choices;
        for (const User& user : document_.scene().users) choices.push_back(&user);
        Setting& owner = *std::ranges::find(settings, "owner", &Setting::key);
        owner = entityChoice(owner, "nobody", choices);
        for (const RealObject& object : document_.scene().objects) choices.push_back(&object);
        Setting& anchor = *std::ranges::find(settings, "anchor", &Setting::key);
        anchor = entityChoice(anchor, "the world", choices);
    } else if (auto* user = std::get_if<User>(&*entity_)) {
        settings.insert(std::ranges::find(settings, "fov_horizontal", &Setting::key), headsetChoice(*user));
    }
    return document_.selection().size() > 1 ? without(settings, {"name"}) : settings;
}

void Inspector::rebuild() {
    // The old form must not write, as it loses the focus, into what the new one will show.
    if (form_ != nullptr) form_->disconnect(this);
    delete content_;
    lastKey_.clear();
    const std::vector<EntityId>& selection = document_.selection();
    entity_.reset();
    if (!selection.empty()) entity_ = live_.still().copyOf(selection.front());
    form_ = new SettingsForm(fields());
    connect(form_, &SettingsForm::changed, this, [this](const QString& key) { commit(key.toStdString()); });
    pathSummary_ = nullptr;
    QWidget* below =
        selection.size() == 1 ? pathControls()
        : selection.empty()
            ? plainLabel(
                  "Click something to edit it, and drag it to move it.\n\nDrag the ground to orbit, "
                  "hold Shift to pan, and scroll to zoom.",
                  TextRole::Hint)
            : plainLabel(QString("%1 selected. A change goes to all.").arg(selection.size()), TextRole::Hint);
    content_ = column({form_, below, nullptr});
    layout()->addWidget(content_);
    refresh();
}

QWidget* Inspector::pathControls() {
    pathSummary_ = plainLabel({}, TextRole::Hint);
    QPushButton* extend = button("Add waypoint", {}, "Two seconds after the last. Drag it there to steer the path.");
    QPushButton* remove = button("Remove", {}, "Removes the waypoint at the playhead.");
    QPushButton* clear = button("Clear path");
    QPushButton* follow = button("Follow a recording…", {}, "Makes this user move as a recorded head did.");
    QPushButton* turn =
        button("Take head turns…", {}, "This user keeps their path, and looks around as a recorded head did.");
    removeWaypoint_ = remove;
    clearPath_ = clear;
    connect(extend, &QPushButton::clicked, this, [this] {
        double seconds = 0;
        editPath("Add a waypoint", [&](Entity& entity) { seconds = extendPath(entity); });
        emit seekRequested(seconds);
    });
    connect(remove, &QPushButton::clicked, this, [this] {
        editPath("Remove a waypoint", [&](Entity& entity) {
            if (const Waypoint* near = waypointNear(entity, live_.time()))
                entity.path.erase(entity.path.begin() + (near - entity.path.data()));
        });
    });
    connect(clear, &QPushButton::clicked, this,
            [this] { editPath("Clear the path", [](Entity& entity) { entity.path.clear(); }); });
    connect(follow, &QPushButton::clicked, this, [this] { emit recordingRequested(false); });
    connect(turn, &QPushButton::clicked, this, [this] { emit recordingRequested(true); });
    QWidget* controls = column({pathSummary_, row({extend, remove}), clear, follow, turn});
    for (QPushButton* each : {follow, turn}) each->setVisible(std::holds_alternative<User>(*entity_));
    return controls;
}

void Inspector::editPath(const QString& description, const std::function<void(Entity&)>& change) {
    AnyEntity any = document_.scene().copyOf(entityOf(*entity_).id);
    change(entityOf(any));
    document_.edit(description, {any});
}

void Inspector::refresh() {
    sceneSettings_ = document_.scene().emptied();
    if (entity_) {
        const Entity* stored = document_.scene().find(entityOf(*entity_).id);
        if (stored == nullptr) return;
        // The alternative is the same, so the form's pointers into it still hold.
        *entity_ = live_.still().copyOf(stored->id);
        // An anchored hologram's numbers are those that it would have without its anchor, as they are stored.
        const Waypoint own = waypointAt(*stored, live_.time());
        entityOf(*entity_).position = own.position;
        entityOf(*entity_).angles = own.angles;
        const std::string kind = kindOf(*entity_);
        form_->setShown("stays_readable", kind == "message");
        form_->setShown("model", kind == "imported");
        for (const char* key : {"text", "picture"}) form_->setShown(key, kind == "advert" || kind == "message");
        if (pathSummary_ != nullptr) {
            pathSummary_->setText(
                stored->path.empty()
                    ? "It stands still."
                    : QString("Waypoints: %1. Moving it after time 0 sets one.").arg(stored->path.size()));
            removeWaypoint_->setEnabled(waypointNear(*stored, live_.time()) != nullptr);
            clearPath_->setVisible(!stored->path.empty());
        }
    }
    form_->refresh();
}

void Inspector::commit(const std::string& key) {
    if (!entity_) {
        attempt(this, [this] {
            sceneSettings_.world = resolvedWorld(sceneSettings_.world, ".");
            document_.setSurroundings(sceneSettings_);
        });
        return refresh();
    }
    const SettingList changed = key == "headset" ? only(settingsOf(*entity_), {"fov_horizontal", "fov_vertical"})
                                                 : only(settingsOf(*entity_), {key});
    const bool isAsset = changed.front().is<std::filesystem::path>();
    if (isAsset && !changed.front().text().empty()) {
        changed.front().setText(std::filesystem::absolute(changed.front().text()).lexically_normal());
    }
    if (std::exchange(lastKey_, key) != key) gesture_ = document_.newGesture();
    const auto edited = [this, values = toJson(changed), ids = document_.selection(), kind = entity_->index()] {
        std::vector<AnyEntity> entities = document_.scene().copiesOf(ids);
        // Objects and holograms both have a shape, but not the same ones.
        if (values.contains("shape"))
            std::erase_if(entities, [&](const AnyEntity& any) { return any.index() != kind; });
        for (AnyEntity& any : entities) assignAt(any, values, live_.time());
        return entities;
    };
    const QString description = "Change " + qString(changed.front().label).toLower();
    if (!isAsset) return document_.edit(description, edited(), gesture_);
    assetJob_.start(
        [sample = *entity_](const Progress& progress) mutable {
            progress.report(0, "Reading the file");
            AssetLoader loader;
            loader.load(sample);
            return loader;
        },
        [this, edited, description](AssetLoader loader) {
            std::vector<AnyEntity> entities = edited();
            attempt(this, [&] {
                for (AnyEntity& any : entities) loader.load(any);
                document_.edit(description, entities);
            });
        });
}

}  // namespace sightline
