#include "scene/visibility/model_parts.h"

#include <map>
#include <mutex>

#include "scene/visibility/solid.h"

namespace sightline {
namespace {

constexpr std::size_t maxModelParts = 32;
constexpr int cutsPerAxis = 16;
/// In metres: a box with this much room each way could hold a person, and is opened up into its walls.
constexpr float roomSide = 2;
/// A cut must free this share of a box, and this many cubic metres.
constexpr float worthwhileShare = 0.3F;
constexpr float worthwhileVolume = 2;

struct Facet {
    Eigen::AlignedBox3f bounds;
    /// The axis that it faces most.
    int facing = 0;
};

using Facets = std::vector<Facet>;

Eigen::AlignedBox3f boundsOfFacets(const Facets& facets) {
    Eigen::AlignedBox3f bounds;
    for (const Facet& facet : facets) bounds.extend(facet.bounds);
    return bounds;
}

/// A flat box counts as a thin one, so that a doorway or a corner is worth cutting out.
float roomIn(const Eigen::AlignedBox3f& box) {
    return box.isEmpty() ? 0 : box.sizes().cwiseMax(0.1F).prod();
}

/// Moves the facets beyond the best cut out of `facets`, or none if no cut is worthwhile.
Facets cutOff(Facets& facets) {
    const Eigen::AlignedBox3f whole = boundsOfFacets(facets);
    const auto binOf = [&](const Facet& facet, int axis) {
        const float share = (facet.bounds.center()[axis] - whole.min()[axis]) / std::max(whole.sizes()[axis], 1e-6F);
        return std::clamp(static_cast<int>(share * cutsPerAxis), 0, cutsPerAxis - 1);
    };
    float least = roomIn(whole) - std::max(worthwhileShare * roomIn(whole), worthwhileVolume);
    std::function<bool(const Facet&)> stays;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<Eigen::AlignedBox3f, cutsPerAxis> bins;
        for (const Facet& facet : facets) bins[binOf(facet, axis)].extend(facet.bounds);
        for (int cut = 1; cut < cutsPerAxis; ++cut) {
            std::array<Eigen::AlignedBox3f, 2> sides;
            for (int bin = 0; bin < cutsPerAxis; ++bin) sides[bin < cut ? 0 : 1].extend(bins[bin]);
            if (roomIn(sides[0]) + roomIn(sides[1]) >= least) continue;
            least = roomIn(sides[0]) + roomIn(sides[1]);
            stays = [=](const Facet& facet) { return binOf(facet, axis) < cut; };
        }
    }
    // No single cut opens a closed room, but once its walls are sorted by the way they face, one parts each pair.
    if (!stays && whole.sizes().minCoeff() > roomSide) {
        stays = [facing = facets.front().facing](const Facet& facet) { return facet.facing == facing; };
    }
    if (!stays) return {};
    const auto beyond = std::partition(facets.begin(), facets.end(), stays);
    Facets taken(beyond, facets.end());
    facets.erase(beyond, facets.end());
    return taken;
}

void addParts(const Model& model, bool seeThrough, std::vector<ModelPart>& parts) {
    std::vector<Facets> groups(1);
    for (const Mesh& mesh : model.meshes) {
        if (isSeeThrough(mesh.material) != seeThrough) continue;
        for (const auto& corners : mesh.triangles) {
            Facet& facet = groups.front().emplace_back();
            for (const std::uint32_t corner : corners) facet.bounds.extend(mesh.positions[corner]);
            facet.bounds.sizes().minCoeff(&facet.facing);
        }
    }
    if (groups.front().empty()) return;
    for (bool cut = true; std::exchange(cut, false);) {
        for (std::size_t i = 0, count = groups.size(); i < count && groups.size() < maxModelParts; ++i) {
            Facets taken = cutOff(groups[i]);
            if (taken.empty()) continue;
            groups.push_back(std::move(taken));
            cut = true;
        }
    }
    for (const Facets& group : groups) parts.push_back({boundsOfFacets(group), seeThrough});
}

}  // namespace

std::vector<ModelPart> partsOf(const std::shared_ptr<const Model>& model) {
    static std::mutex mutex;
    static std::map<std::weak_ptr<const Model>, std::vector<ModelPart>, std::owner_less<>> known;
    const std::lock_guard lock(mutex);
    if (const auto found = known.find(model); found != known.end()) return found->second;
    std::erase_if(known, [](const auto& entry) { return entry.first.expired(); });
    std::vector<ModelPart>& parts = known[model];
    for (const bool seeThrough : {false, true}) addParts(*model, seeThrough, parts);
    return parts;
}

}  // namespace sightline
