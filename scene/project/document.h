#pragma once

#include <QObject>
#include <QUndoStack>
#include <optional>

#include "scene/model/scene.h"

namespace sightline {

/// The open AR scene. Every change goes through its undo stack, and views only observe it.
class Document : public QObject {
    Q_OBJECT

public:
    /// Starts on the crossing example.
    explicit Document(QObject* parent = nullptr);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    /// Empty until the scene is saved.
    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[nodiscard]] bool isModified() const { return !undoStack_.isClean(); }
    QUndoStack& undoStack() { return undoStack_; }

    enum class State { Saved, Unsaved };
    /// Starts afresh, with nothing to undo.
    void reset(Scene scene, const std::filesystem::path& file = {}, State state = State::Saved);
    void save(const std::filesystem::path& file);

    /// Replaces the entities that have these ids. Edits in a row with one nonzero `gesture` undo as one.
    void edit(const QString& description, std::vector<AnyEntity> entities, int gesture = 0);
    /// Gives them new ids and selects them. Throws InputError past the scene's limits.
    void add(const QString& description, std::vector<AnyEntity> entities);
    void remove(const std::vector<EntityId>& ids);
    /// Takes all of `like` but its entities.
    void setSurroundings(const Scene& like);
    /// A `gesture` that no earlier edit had.
    int newGesture() { return ++lastGesture_; }

    /// Moves holograms to where a policy put them, as one edit that the Scene workspace comes forward to show.
    void applyPolicy(const QString& policyName, const std::vector<Hologram>& placed);

    [[nodiscard]] const std::vector<EntityId>& selection() const { return selection_; }
    void select(std::vector<EntityId> ids);

signals:
    /// Entities came or went. `changed` follows.
    void listsChanged();
    void changed();
    void selectionChanged();
    void fileChanged();
    /// After `reset`, and last.
    void sceneReplaced();
    void policyApplied(const std::vector<sightline::Hologram>& before);

private:
    class Command;
    struct Change {
        /// One of them is empty if the entity comes or goes.
        std::optional<AnyEntity> before;
        std::optional<AnyEntity> after;
        /// Its place in its list.
        std::size_t index = 0;
    };
    void apply(const std::vector<Change>& changes, bool forwards);

    Scene scene_;
    std::filesystem::path file_;
    std::vector<EntityId> selection_;
    QUndoStack undoStack_;
    int lastGesture_ = 0;
};

}  // namespace sightline
