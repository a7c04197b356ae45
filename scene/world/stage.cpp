#include "scene/world/stage.h"

#include <QCache>
#include <QDateTime>
#include <QFileInfo>
#include <mutex>

#include "scene/model/ground.h"

namespace sightline {
namespace {

cv::Mat3b daylightSky() {
    constexpr int side = 256;
    cv::Mat3b sky(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float out = (Eigen::Array2f(x + 0.5F, y + 0.5F) / side - 0.5F).matrix().norm() / skyRadius;
            const float height = std::clamp(2 * (1 - out * out) / (1 + out * out), 0.0F, 1.0F);
            const Eigen::Vector3f color = Daylight::horizon() + height * (Daylight::zenith() - Daylight::horizon());
            sky(y, x) = cv::Vec3f(color.data()) * 255;
        }
    }
    return sky;
}

World plainWorld(Ground ground) {
    // Daylight's amounts are factors on sRGB colours. These give level ground the same brightness, in sun and in shade.
    const float onGround = Daylight::ambient + Daylight::sun * Daylight::towardsSun().y();
    const Eigen::Vector3f ambient = Eigen::Vector3f::Constant(Daylight::ambient * Daylight::ambient);
    const Eigen::Vector3f sun = (Eigen::Vector3f::Constant(onGround * onGround) - ambient) / Daylight::towardsSun().y();
    World world{*modelOf(ground),
                {},
                {Daylight::towardsSun(), sun, ambient, ambient, 0, {}, Haze{Daylight::horizon(), Daylight::haze}},
                daylightSky()};
    // Its light is the same everywhere, and its markings must shade nothing.
    for (Mesh& mesh : world.scenery.meshes) mesh.material = {mesh.material.color * onGround, {}, 1};
    return world;
}

World worldForScene(const std::string& name) {
    World world = loadWorld(name, 1, Eigen::Vector3d::Zero());
    world.movers.clear();
    if (QString::fromStdString(name).toLower() != "city") return world;
    const Eigen::Vector3f crossing(8, -0.11F, -8);
    for (Mesh& mesh : world.scenery.meshes) {
        for (Eigen::Vector3f& position : mesh.positions) position -= crossing;
    }
    return world;
}

/// Each is made when it is first asked for, since the measures need no light.
struct CachedStage {
    std::mutex mutex;
    std::shared_ptr<const World> world;
    std::optional<WorldRenderer> renderer;
};

std::shared_ptr<CachedStage> cachedStage(const std::string& name, Ground ground) {
    static std::mutex mutex;
    // Never destroyed, since Embree may have shut down by then.
    static auto& stages = *new QCache<QString, std::shared_ptr<CachedStage>>(6);
    const QFileInfo file(QString::fromStdString(name));
    const QString key = name.empty() ? QString::number(static_cast<int>(ground))
                                     : QString("%1 %2 ").arg(file.size()).arg(file.lastModified().toMSecsSinceEpoch()) +
                                           file.filePath();
    std::unique_lock lock(mutex);
    if (!stages.contains(key)) stages.insert(key, new std::shared_ptr(std::make_shared<CachedStage>()));
    std::shared_ptr<CachedStage> stage = *stages.object(key);
    lock.unlock();
    const std::lock_guard loading(stage->mutex);
    if (!stage->world) stage->world = std::make_shared<World>(name.empty() ? plainWorld(ground) : worldForScene(name));
    return stage;
}

}  // namespace

std::shared_ptr<const Model> sceneryOf(const std::string& world) {
    const std::shared_ptr<const World> whole = cachedStage(world, {})->world;
    return {whole, &whole->scenery};
}

WorldRenderer stageOf(const std::string& world, Ground ground) {
    const std::shared_ptr<CachedStage> stage = cachedStage(world, ground);
    const std::lock_guard lock(stage->mutex);
    if (!stage->renderer) stage->renderer.emplace(*stage->world);
    return *stage->renderer;
}

}  // namespace sightline
