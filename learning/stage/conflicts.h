#pragma once

#include "learning/stage/stage.h"

namespace sightline {

/// A hologram on one user's display.
struct Sighting {
    int user = 0;
    Eigen::Array2f centre;
    Eigen::Array2f halfSize;
    /// Where the centre may go with as much of it on the display as was requested.
    Eigen::Array2f lowest;
    Eigen::Array2f highest;
    /// How the centre moves for a move in the hologram's home angles.
    Eigen::Matrix<float, 2, 3> displayFromHome;

    /// How far past `lowest` or `highest` the centre would be after `move`.
    [[nodiscard]] Eigen::Array2f beyondEdge(const Eigen::Vector3f& move = Eigen::Vector3f::Zero()) const {
        const Eigen::Array2f moved = centre + (displayFromHome * move).array();
        return moved - moved.max(lowest).min(highest);
    }
};

/// Something that a hologram should stay off, on one user's display.
struct Conflict {
    /// An index into `Surroundings::sightings`.
    int sighting = 0;
    /// From the hologram's centre to the obstacle's.
    Eigen::Array2f offset;
    /// Both half sizes together: they overlap while the offset is smaller in both directions.
    Eigen::Array2f reach;
    /// Their change per second, if the policy did nothing.
    Eigen::Array2f offsetRate;
    Eigen::Array2f reachRate;
    float confidence = 1;

    /// The space between the two; negative while they overlap.
    [[nodiscard]] float gap() const { return (offset.abs() - reach).maxCoeff(); }
    [[nodiscard]] Conflict after(float seconds) const {
        return {sighting,  offset + offsetRate * seconds, reach + reachRate * seconds, offsetRate, reachRate,
                confidence};
    }
};

/// One hologram's situation in all the views that it appears in.
struct Surroundings {
    std::vector<Sighting> sightings;
    /// Hazards that it could hide.
    std::vector<Conflict> hazards;
    /// Objects that could hide it, and holograms that it should make way for.
    std::vector<Conflict> others;
    /// Hazards that are perceived too faintly to be believed.
    std::vector<Conflict> doubtful;
    /// Unless perception is perfect: the strip along each view's horizon, where distant hazards go undetected.
    std::vector<Conflict> horizons;
    /// How far walls and its own limit let it go to the right, left, up and down.
    Eigen::Array4f room = Eigen::Array4f::Constant(2 * maxOffset);
    /// Whether it overlaps one of `hazards` now.
    bool hiding = false;

    [[nodiscard]] bool hasRoomFor(const Eigen::Vector3f& move) const {
        return (Eigen::Array4f(move.x(), -move.x(), move.y(), -move.y()) <= room + 0.1F * oneDegree).all();
    }
};

/// A straight line of places for a hologram, in its home angles and from where it is now.
struct Way {
    Eigen::Vector3f start;
    Eigen::Vector3f direction;
};

/// Right, left, up, down, away and closer.
inline Eigen::Vector3f homeDirection(int index) {
    return Eigen::Vector3f::Unit(index / 2) * (index % 2 == 0 ? 1.0F : -1.0F);
}

/// The least distance along `way`, from `distance` on, at which the hologram is `margin` clear of all `conflicts`.
float firstClearPlace(const Way& way, float distance, std::span<const Conflict> conflicts,
                      std::span<const Sighting> sightings, float margin);

/// Whose views a policy takes into account.
enum class Views { All, HomeOnly };

inline bool counts(Views views, const StagedHologram& hologram, int user) {
    return views == Views::All || user == hologram.home;
}

/// By priority, and among equals a user's own holograms outrank other people's on their display.
inline bool outranks(const StagedHologram& hologram, const StagedHologram& other, int user) {
    if (hologram.priority != other.priority) return hologram.priority > other.priority;
    return hologram.owner == user && other.owner != user;
}

/// Replaces what `surroundings` held, and reuses its memory.
void survey(const Stage& stage, std::size_t hologram, Views views, Surroundings& surroundings);

}  // namespace sightline
