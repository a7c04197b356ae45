// A synthetic town drive: a road that bends and slopes, with parked and moving vehicles, cyclists and people.
#include "learning/scenarios/scene_builder.h"
#include "scene/model/shapes.h"

namespace sightline {
namespace {

/// Things come into the scene at this distance, and leave it once they are behind the driver.
constexpr double trafficSightMetres = 75;

class Road {
public:
    Road(Random& random, double speed) : speed_(speed), grade_(0.012 * random.normal()) {
        const bool corner = speed < 8 && random.chance(0.4);
        const double turn = corner ? eitherSign(random, 90) : 15 * random.normal();
        const double start = random.uniform(0, 40);
        const double length = corner ? random.uniform(15, 30) : random.uniform(60, 150);
        Place place;
        for (int metre = 0; metre < 260; ++metre) {
            place.yaw = turn * std::clamp((metre - start) / length, 0.0, 1.0);
            middle_.push_back(place);
            place.position -= Eigen::Vector3d(std::sin(radians(place.yaw)), 0, std::cos(radians(place.yaw)));
        }
    }

    [[nodiscard]] double driven(double seconds) const { return speed_ * seconds; }

    /// `along` the road from the driver's start, and `aside` to the right. Heights are above the road under the driver.
    [[nodiscard]] Place at(double along, double aside, double seconds) const {
        const auto index = static_cast<std::size_t>(std::clamp(along, 0.0, double(middle_.size() - 2)));
        const double share = along - double(index);
        const Place& from = middle_[index];
        const Place& to = middle_[index + 1];
        const double yaw = from.yaw + std::clamp(share, 0.0, 1.0) * (to.yaw - from.yaw);
        const Eigen::Vector3d offset(aside * std::cos(radians(yaw)), grade_ * (along - driven(seconds)),
                                     -aside * std::sin(radians(yaw)));
        return {from.position + share * (to.position - from.position) + offset, yaw, degrees(grade_)};
    }

private:
    double speed_;
    double grade_;
    std::vector<Place> middle_;
};

/// Where a road user starts, and its speeds, along the road and to the right.
struct Course {
    double along;
    double aside;
    double speed = 0;
    double speedAside = 0;
};

void addRoadUser(Scene& scene, const Road& road, ObjectShape shape, const Course& course, Random& random) {
    const double closing = road.driven(1) - course.speed;
    const auto timeAt = [&](double metresAhead) { return (course.along - metresAhead) / closing; };
    if (course.along > trafficSightMetres && !(closing > 0 && timeAt(trafficSightMetres) < episodeSeconds)) return;
    const double turn = degrees(std::atan2(-course.speedAside, course.speed));
    RealObject& object = addObject(scene, shape, [&](double seconds) {
        const Place place =
            road.at(course.along + course.speed * seconds, course.aside + course.speedAside * seconds, seconds);
        return Place{place.position, place.yaw + turn};
    });
    object.size =
        boundsOf(object).sizes().cast<double>().cwiseProduct(within(random, {0.88, 0.9, 0.85}, {1.08, 1.15, 1.15}));
    if (course.along > trafficSightMetres) object.appears = timeAt(trafficSightMetres);
    if (closing > 0 && timeAt(-5) < episodeSeconds) object.vanishes = timeAt(-5);
}

ObjectShape anyVehicle(Random& random) {
    const double draw = random.uniform();
    return draw < 0.82 ? ObjectShape::Car : draw < 0.95 ? ObjectShape::Van : ObjectShape::Lorry;
}

}  // namespace

Scene trafficScene(Random& random) {
    Scene scene;
    scene.ground = Ground::Grid;
    scene.level = false;
    const double speed = random.chance(0.15) ? 0 : random.uniform(3, 14);
    const Road road(random, speed);
    const double eyeHeight = random.uniform(1.3, 1.8);
    const double phase = random.uniform(0, 7);
    const double noddingDeg = std::min(speed / 20, 0.4);
    const Motion driving = [&](double seconds) {
        Place place = road.at(road.driven(seconds), 0, seconds);
        place.position.y() = eyeHeight;
        place.pitch += noddingDeg * std::sin(phase + 4.5 * seconds);
        return place;
    };
    addUser(scene, swaying(driving, {0.1, 0, 0}, 0.7, random), 60, 32);

    const auto addVehicle = [&](const Course& course) { addRoadUser(scene, road, anyVehicle(random), course, random); };
    const double reach = road.driven(episodeSeconds) + trafficSightMetres;
    for (const double kerb : {random.uniform(2.5, 4.5), -random.uniform(3, 7)}) {
        const double parked = random.chance(0.5) ? random.uniform(0.05, 0.6) : 0;
        for (int bay = 1; 7 * bay < reach; ++bay) {
            if (random.chance(parked)) addVehicle({7.0 * bay, kerb + random.uniform(-0.3, 0.3)});
        }
    }
    if (random.chance(0.5))
        addVehicle({random.uniform(14, 60), random.uniform(-0.5, 0.5), speed + random.uniform(-0.7, 2)});
    if (random.chance(0.3)) addVehicle({random.uniform(3, 40), eitherSign(random, 3.4), speed + random.uniform(-2, 5)});
    for (int count = random.below(4); count > 0; --count) {
        addVehicle({random.uniform(20, reach + 60), -random.uniform(3, 4.5), -random.uniform(6, 15)});
    }
    for (int count = speed < 6 ? random.below(3) : 0; count > 0; --count) {
        const double crossing = eitherSign(random, random.uniform(4, 12));
        addVehicle(
            {road.driven(episodeSeconds) + random.uniform(10, 40), -crossing * random.uniform(1, 7), 0, crossing});
    }
    for (int count = random.chance(0.5) ? 1 + random.below(7) : 0; count > 0; --count) {
        const bool cycles = random.chance(0.25);
        const double pace = eitherSign(random, cycles ? random.uniform(3, 6) : random.uniform(0.6, 1.6));
        const double along = random.uniform(8, reach - 25);
        const Course course = random.chance(0.3) ? Course{along, -pace * random.uniform(1, 7), 0, pace}
                                                 : Course{along, eitherSign(random, random.uniform(1.5, 8)), pace};
        addRoadUser(scene, road, cycles ? ObjectShape::Cyclist : ObjectShape::Pedestrian, course, random);
    }

    const auto addToWindshield = [&](HologramShape shape, double scale, const Eigen::Vector3d& low,
                                     const Eigen::Vector3d& high) {
        const Eigen::Vector3d offset = within(random, low, high);
        addHeadLocked(scene, shape, scale * random.uniform(0.85, 1.15), scene.users.front(), offset);
    };
    addToWindshield(HologramShape::Advert, 1, {-0.6, -0.4, -6.6}, {0.6, 0.1, -5.4});
    addToWindshield(HologramShape::Arrow, 0.9, {-1.7, -0.8, -7}, {1.7, -0.3, -6});
    if (random.chance(0.8)) addToWindshield(HologramShape::Message, 1, {-1.8, -0.3, -5.5}, {1.8, 0.6, -4.5});
    return scene;
}

}  // namespace sightline
