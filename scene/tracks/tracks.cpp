#include "scene/tracks/tracks.h"

#include <fmt/format.h>

#include <QString>
#include <map>

#include "core/base/error.h"
#include "scene/tracks/kitti.h"
#include "scene/tracks/track_table.h"

namespace sightline {
namespace {

/// Finer than any tracker, and it keeps project files short.
double toThousandths(double value) {
    return std::round(value * 1000) / 1000;
}

void follow(Entity& entity, const std::vector<Waypoint>& points) {
    for (const Waypoint& point : points) {
        const Waypoint rounded = {toThousandths(point.seconds),
                                  point.position.unaryExpr(&toThousandths),
                                  {toThousandths(std::remainder(point.angles.yaw, 360)),
                                   toThousandths(point.angles.pitch), toThousandths(point.angles.roll)}};
        if (&point == points.data()) {
            entity.position = rounded.position;
            entity.angles = rounded.angles;
        }
        if (rounded.seconds > (entity.path.empty() ? 0 : entity.path.back().seconds)) entity.path.push_back(rounded);
    }
}

struct CarriedHologram {
    const char* name;
    HologramShape shape;
    const char* text;
    double scale;
    /// In the head's frame.
    Eigen::Vector3d offset;
};

/// Within the ranges that the windshield and navigation scenarios draw from.
std::vector<CarriedHologram> carriedHolograms(bool drives) {
    if (drives) {
        return {{"Advert", HologramShape::Advert, "SALE", 1, {0, -0.15, -6}},
                {"Arrow", HologramShape::Arrow, "", 0.9, {-1.2, -0.55, -6.5}},
                {"Message", HologramShape::Message, "Left in 200 m", 1, {1.2, 0.15, -5}}};
    }
    return {{"Advert", HologramShape::Advert, "SALE", 0.65, {0.55, -0.3, -3.3}},
            {"Arrow", HologramShape::Arrow, "", 0.7, {-0.3, -0.45, -2.9}}};
}

}  // namespace

Scene sceneOfTracks(const std::vector<RecordedTrack>& tracks, const std::vector<Waypoint>& eye, bool drives,
                    std::vector<Detection> detections) {
    Scene scene;
    scene.ground = Ground::Grid;
    scene.level = false;
    EntityId lastId = noEntity;
    User& user = scene.users.emplace_back();
    user.id = ++lastId;
    user.name = drives ? "Driver" : "Walker";
    follow(user, eye);
    if (drives) {
        user.fovHorizontalDeg = 60;
        user.fovVerticalDeg = 32;
    }
    for (Detection& detection : detections) {
        detection.seconds = toThousandths(detection.seconds);
        detection.position = detection.position.unaryExpr(&toThousandths);
        detection.yaw = toThousandths(detection.yaw);
    }
    user.detections = DetectionLog(std::move(detections));

    for (const CarriedHologram& carried : carriedHolograms(drives)) {
        Hologram& hologram = scene.holograms.emplace_back();
        hologram.id = ++lastId;
        hologram.name = carried.name;
        hologram.shape = carried.shape;
        hologram.text = carried.text;
        hologram.scale = carried.scale;
        hologram.position = user.pose().worldFromLocal() * carried.offset;
        hologram.angles = user.angles;
        hologram.owner = hologram.anchor = user.id;
        hologram.shared = false;
    }
    for (const RecordedTrack& track : tracks) {
        RealObject& object = scene.objects.emplace_back();
        object.id = ++lastId;
        object.name = track.name;
        object.shape = track.shape;
        object.size = track.size;
        follow(object, track.points);
        object.appears = toThousandths(track.points.front().seconds);
        object.vanishes = toThousandths(track.points.back().seconds);
    }
    return scene;
}

std::optional<ObjectShape> shapeOfClass(const std::string& name) {
    using enum ObjectShape;
    static const std::map<std::string, ObjectShape> shapes = {{"car", Car},
                                                              {"vehicle", Car},
                                                              {"cart", Car},
                                                              {"van", Van},
                                                              {"misc", Van},
                                                              {"trailer", Van},
                                                              {"lorry", Lorry},
                                                              {"truck", Lorry},
                                                              {"bus", Lorry},
                                                              {"tram", Lorry},
                                                              {"pedestrian", Pedestrian},
                                                              {"ped", Pedestrian},
                                                              {"person", Pedestrian},
                                                              {"person_sitting", Pedestrian},
                                                              {"human", Pedestrian},
                                                              {"child", Pedestrian},
                                                              {"skater", Pedestrian},
                                                              {"cyclist", Cyclist},
                                                              {"bicycle", Cyclist},
                                                              {"bike", Cyclist},
                                                              {"biker", Cyclist},
                                                              {"motorcycle", Cyclist},
                                                              {"bin", Bin},
                                                              {"sign", Sign}};
    const auto found = shapes.find(QString::fromStdString(name).toLower().toStdString());
    return found == shapes.end() ? std::nullopt : std::optional(found->second);
}

void turnHeadLike(User& user, const std::vector<std::pair<double, Pose>>& head, double seconds) {
    constexpr double step = 0.1;
    const double length = head.empty() ? 0 : head.back().first - head.front().first;
    if (!(length > 0)) throw InputError("the recording has no head that moves");
    const auto turnAt = [&](double time) {
        const double recorded = head.front().first + std::abs(std::remainder(time, 2 * length));
        const auto next = std::ranges::lower_bound(head, recorded, {}, &std::pair<double, Pose>::first);
        return (next == head.end() ? head.back() : *next).second.orientation;
    };
    const int count = static_cast<int>(std::min<double>(std::ceil(seconds / step), maxWaypoints - 1));
    Eigen::Vector3d mean = Eigen::Vector3d::Zero();
    for (int i = 0; i <= count; ++i) mean += turnAt(i * step) * -Eigen::Vector3d::UnitZ();

    std::vector<Waypoint> points;
    for (int i = 0; i <= count; ++i) {
        Waypoint point = waypointAt(user, i * step);
        point.angles = toAngles(toOrientation({point.angles.yaw - facing(mean).yaw, 0, 0}) * turnAt(i * step));
        points.push_back(point);
    }
    // Holograms that are anchored to the head are placed by its pose at time 0, which therefore stays.
    points.front().angles = user.angles;
    user.path.clear();
    follow(user, points);
}

SettingList TrackImportSettings::describe() {
    return {Setting("source", &source, "Tracks",
                    "A folder of KITTI tracking drives, or a table of time, id, class and position.")
                .positional()
                .required(),
            Setting("drive", &drive, "Drive", "Which of KITTI's drives, such as 0007."),
            Setting("wearer", &wearer, "Wearer",
                    "The id in a table of whoever wears the headset. By default, the longest track.")};
}

Scene importTracks(const TrackImportSettings& settings, const Progress& progress) {
    if (std::error_code ignored; is_directory(settings.source, ignored)) {
        if (!settings.wearer.empty())
            throw InputError(settings.source, "a drive's wearer is its driver: leave out --wearer");
        return importKittiDrive(settings.source, settings.drive, progress);
    }
    if (const std::filesystem::path folder = absolute(settings.source).parent_path();
        settings.drive.empty() && settings.wearer.empty() &&
        (folder.filename() == "label" || folder.filename() == "label_02")) {
        return importKittiDrive(folder.parent_path(), settings.source.stem(), progress);
    }
    if (!settings.drive.empty()) throw InputError(settings.source, "it is not a folder of drives");
    return importTrackTable(settings.source, settings.wearer, progress);
}

}  // namespace sightline
