#include "scene/project/document.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/base/error.h"
#include "scene/project/examples.h"
#include "scene/project/project_file.h"

namespace sightline {
namespace {

std::vector<RealObject>& listFor(Scene& scene, const RealObject& /*like*/) {
    return scene.objects;
}
std::vector<Hologram>& listFor(Scene& scene, const Hologram& /*like*/) {
    return scene.holograms;
}
std::vector<User>& listFor(Scene& scene, const User& /*like*/) {
    return scene.users;
}

class SurroundingsCommand : public QUndoCommand {
public:
    explicit SurroundingsCommand(std::function<void()> swap)
        : QUndoCommand("Change the surroundings"), swap_(std::move(swap)) {}
    void redo() override { swap_(); }
    void undo() override { swap_(); }

private:
    std::function<void()> swap_;
};

}  // namespace

class Document::Command : public QUndoCommand {
public:
    Command(Document& document, const QString& description, std::vector<Change> changes, int gesture = 0)
        : QUndoCommand(description), document_(document), changes_(std::move(changes)), gesture_(gesture) {}

    void redo() override { document_.apply(changes_, true); }
    void undo() override { document_.apply(changes_, false); }
    [[nodiscard]] int id() const override { return gesture_ != 0 ? gesture_ : -1; }

    bool mergeWith(const QUndoCommand* later) override {
        const std::vector<Change>& next = static_cast<const Command*>(later)->changes_;
        const auto idOf = [](const Change& change) { return entityOf(*change.after).id; };
        if (!std::ranges::equal(changes_, next, {}, idOf, idOf)) return false;
        for (std::size_t i = 0; i < next.size(); ++i) changes_[i].after = next[i].after;
        setObsolete(changesNothing());
        return true;
    }

    [[nodiscard]] bool changesNothing() const {
        return std::ranges::all_of(changes_, [](const Change& change) { return change.before == change.after; });
    }

private:
    Document& document_;
    std::vector<Change> changes_;
    int gesture_;
};

Document::Document(QObject* parent) : QObject(parent), scene_(crossingExample()) {}

void Document::reset(Scene scene, const std::filesystem::path& file, State state) {
    select({});
    scene_ = std::move(scene);
    file_ = file;
    undoStack_.clear();
    if (state == State::Unsaved) undoStack_.resetClean();
    emit listsChanged();
    emit changed();
    emit fileChanged();
    emit sceneReplaced();
}

void Document::save(const std::filesystem::path& file) {
    writeProject(file, scene_);
    file_ = file;
    undoStack_.setClean();
    emit fileChanged();
}

void Document::apply(const std::vector<Change>& changes, bool forwards) {
    bool cameOrWent = false;
    for (std::size_t step = 0; step < changes.size(); ++step) {
        const Change& change = changes[forwards ? step : changes.size() - 1 - step];
        const std::optional<AnyEntity>& from = forwards ? change.before : change.after;
        const std::optional<AnyEntity>& to = forwards ? change.after : change.before;
        cameOrWent = cameOrWent || !from || !to;
        std::visit(
            [&](const auto& entity) {
                auto& list = listFor(scene_, entity);
                if (from && to) {
                    list[change.index] = entity;
                } else if (to) {
                    list.insert(list.begin() + change.index, entity);
                } else {
                    list.erase(list.begin() + change.index);
                }
            },
            to ? *to : *from);
    }
    if (cameOrWent) {
        const std::vector<EntityId> selected = std::exchange(selection_, {});
        emit listsChanged();
        select(selected);
        if (selection_.empty()) emit selectionChanged();
    }
    emit changed();
}

void Document::edit(const QString& description, std::vector<AnyEntity> entities, int gesture) {
    std::vector<Change> changes;
    for (AnyEntity& after : entities) {
        std::visit(
            [&](const auto& entity) {
                const auto& list = listFor(scene_, entity);
                const auto before = std::ranges::find(list, entity.id, &Entity::id);
                if (before != list.end()) changes.push_back({*before, entity, std::size_t(before - list.begin())});
            },
            after);
    }
    auto command = std::make_unique<Command>(*this, description, std::move(changes), gesture);
    if (!command->changesNothing()) undoStack_.push(command.release());
}

void Document::add(const QString& description, std::vector<AnyEntity> entities) {
    std::vector<Change> changes;
    std::vector<EntityId> ids;
    std::array<std::size_t, std::variant_size_v<AnyEntity>> added{};
    EntityId id = scene_.unusedId();
    for (AnyEntity& any : entities) {
        const std::size_t index =
            std::visit([&](const auto& entity) { return listFor(scene_, entity).size(); }, any) + added[any.index()]++;
        const std::size_t limit = std::holds_alternative<User>(any) ? maxUsers : maxEntitiesOfAKind;
        if (index >= limit || id > maxEntityId)
            throw InputError(fmt::format("A scene holds at most {} of these.", limit));
        ids.push_back(entityOf(any).id = id++);
        changes.push_back({std::nullopt, std::move(any), index});
    }
    if (changes.empty()) return;
    undoStack_.push(new Command(*this, description, std::move(changes)));
    select(ids);
}

void Document::remove(const std::vector<EntityId>& ids) {
    const std::set<EntityId> going(ids.begin(), ids.end());
    std::vector<Change> changes;
    for (std::size_t i = 0; i < scene_.holograms.size(); ++i) {
        if (!going.contains(scene_.holograms[i].owner) && !going.contains(scene_.holograms[i].anchor)) continue;
        Hologram orphan = scene_.holograms[i];
        for (EntityId* id : {&orphan.owner, &orphan.anchor}) *id = going.contains(*id) ? noEntity : *id;
        changes.push_back({scene_.holograms[i], orphan, i});
    }
    const auto removeFrom = [&](const auto& list) {
        // From the back, so that each index still holds when its turn comes.
        for (std::size_t i = list.size(); i-- > 0;) {
            if (going.contains(list[i].id)) changes.push_back({list[i], std::nullopt, i});
        }
    };
    removeFrom(scene_.objects);
    removeFrom(scene_.holograms);
    removeFrom(scene_.users);
    if (!changes.empty()) undoStack_.push(new Command(*this, "Delete", std::move(changes)));
}

void Document::setSurroundings(const Scene& like) {
    if (like.emptied() == scene_.emptied()) return;
    undoStack_.push(new SurroundingsCommand([this, other = like.emptied()]() mutable {
        std::swap(scene_.ground, other.ground);
        std::swap(scene_.level, other.level);
        std::swap(scene_.world, other.world);
        emit changed();
    }));
}

void Document::applyPolicy(const QString& policyName, const std::vector<Hologram>& placed) {
    const std::vector<Hologram> before = scene_.holograms;
    std::vector<AnyEntity> moved;
    for (const Hologram& shown : placed) {
        const auto original = std::ranges::find(before, shown.id, &Hologram::id);
        if (original == before.end()) continue;
        Hologram hologram = *original;
        hologram.moveBy(shown.position - hologram.position);
        hologram.scale = shown.scale;
        hologram.opacity = shown.opacity;
        moved.emplace_back(std::move(hologram));
    }
    edit("Apply " + policyName, std::move(moved));
    emit policyApplied(before);
}

void Document::select(std::vector<EntityId> ids) {
    std::set<EntityId> present;
    scene_.forEach([&](const Entity& entity) { present.insert(entity.id); });
    std::erase_if(ids, [&](EntityId id) { return present.erase(id) == 0; });
    if (ids == selection_) return;
    selection_ = std::move(ids);
    emit selectionChanged();
}

}  // namespace sightline
