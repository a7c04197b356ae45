#include "scene/tracks/kitti.h"

#include <fmt/ranges.h>

#include <map>

#include "core/base/error.h"
#include "scene/tracks/text_rows.h"

namespace sightline {
namespace {

namespace fs = std::filesystem;

constexpr double kittiFrameSeconds = 0.1;
constexpr double kittiCameraHeight = 1.65;
constexpr double earthRadius = 6'378'137;

fs::path labelFolderIn(const fs::path& folder) {
    for (const char* name : {"label", "label_02", "kitti/label", "training/label_02"}) {
        if (std::error_code ignored; is_directory(folder / name, ignored)) return folder / name;
    }
    throw InputError(folder, "it holds no KITTI drives: there is no folder label or label_02 in it");
}

Eigen::Affine3d readCameraFromImu(const fs::path& file) {
    // The tracking benchmark's name and the object benchmark's, in the order of the product.
    constexpr std::array<std::array<std::string_view, 2>, 3> names = {
        {{"R_rect", "R0_rect"}, {"Tr_velo_cam", "Tr_velo_to_cam"}, {"Tr_imu_velo", "Tr_imu_to_velo"}}};
    std::array<std::optional<Eigen::Affine3d>, 3> factors;
    for (TextRows rows(file, {}); rows.next(' ');) {
        const std::string_view name = rows.text(0).substr(0, rows.text(0).find(':'));
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (name != names[i][0] && name != names[i][1]) continue;
            const int columns = i == 0 ? 3 : 4;
            Eigen::Affine3d factor = Eigen::Affine3d::Identity();
            for (int cell = 0; cell < 3 * columns; ++cell)
                factor(cell / columns, cell % columns) = rows.number(cell + 1, 100);
            if (!factor.linear().isUnitary(1e-3)) rows.fail("this is not a rotation");
            factors[i] = factor;
        }
    }
    Eigen::Affine3d product = Eigen::Affine3d::Identity();
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!factors[i]) throw InputError(file, fmt::format("it has no line {}", names[i][0]));
        product = product * *factors[i];
    }
    return product;
}

/// For each frame, from KITTI's camera (X right, Y down, Z ahead) to the scene.
std::vector<Eigen::Affine3d> readWorldFromCamera(const fs::path& file, const Eigen::Affine3d& cameraFromImu,
                                                 const Progress& progress) {
    using Eigen::AngleAxisd;
    using Eigen::Vector3d;
    const AngleAxisd yUpFromZUp(radians(-90), Vector3d::UnitX());
    std::vector<Eigen::Affine3d> frames;
    Eigen::Affine3d worldFromMap = Eigen::Affine3d::Identity();
    double metresPerRadian = 0;
    for (TextRows rows(file, progress); rows.next(' ');) {
        const double latitude = radians(rows.number(0, 89));
        if (frames.empty()) metresPerRadian = earthRadius * std::cos(latitude);
        // Mercator's projection, true to scale at the first latitude.
        const Vector3d eastNorth =
            metresPerRadian * Vector3d(radians(rows.number(1, 180)), std::atanh(std::sin(latitude)), 0);
        const Eigen::Affine3d mapFromCamera =
            yUpFromZUp * Eigen::Translation3d(eastNorth) * AngleAxisd(rows.number(5, 7), Vector3d::UnitZ()) *
            AngleAxisd(rows.number(4, 7), Vector3d::UnitY()) * AngleAxisd(rows.number(3, 7), Vector3d::UnitX()) *
            cameraFromImu.inverse();
        if (frames.empty()) {
            worldFromMap = toOrientation({-facing(mapFromCamera.linear().col(2)).yaw, 0, 0}) *
                           Eigen::Translation3d(-mapFromCamera.translation());
        }
        frames.push_back(worldFromMap * mapFromCamera);
        frames.back().translation().y() = kittiCameraHeight;
        if (frames.back().translation().norm() > maxCoordinate / 2) rows.fail("this is over 50 km from the start");
        if (frames.size() > maxWaypoints) rows.fail(fmt::format("a drive has at most {} frames", maxWaypoints));
    }
    if (frames.empty()) throw InputError(file, "it has no frames");
    return frames;
}

/// From the frame in the first column, and from height, width, length, x, y, z and yaw, which start at `first`.
Detection readKittiBox(TextRows& rows, std::size_t first, const std::vector<Eigen::Affine3d>& frames) {
    const double frame = rows.number(0, 1e9);
    if (frame < 0 || frame >= double(frames.size()) || frame != std::floor(frame)) {
        rows.fail(fmt::format("there is no frame {} among the {} in oxts", frame, frames.size()));
    }
    const auto cell = [&](std::size_t offset) { return rows.number(first + offset, maxObjectMetres); };
    const Eigen::Affine3d& worldFromCamera = frames[static_cast<std::size_t>(frame)];
    const Eigen::Vector3d heading(std::cos(cell(6)), 0, -std::sin(cell(6)));
    Detection box{.seconds = frame * kittiFrameSeconds,
                  .position = worldFromCamera * Eigen::Vector3d(cell(3), cell(4), cell(5)),
                  .yaw = facing(worldFromCamera.linear() * heading).yaw,
                  .size = {cell(1), cell(0), cell(2)}};
    if (box.size.minCoeff() <= 0) rows.fail("height, width and length must be above 0");
    return box;
}

std::vector<RecordedTrack> readKittiLabels(const fs::path& file, const std::vector<Eigen::Affine3d>& frames,
                                           const Progress& progress) {
    std::map<double, RecordedTrack> byId;
    for (TextRows rows(file, progress); rows.next(' ');) {
        const std::string kind(rows.text(2));
        if (kind == "DontCare") continue;
        const std::optional<ObjectShape> shape = shapeOfClass(kind);
        if (!shape) rows.fail(fmt::format("\"{:.60}\" is not one of KITTI's classes", kind));
        const Detection box = readKittiBox(rows, 10, frames);
        const double id = rows.number(1, 1e9);
        RecordedTrack& track =
            byId.try_emplace(id, RecordedTrack{fmt::format("{} {}", kind, id), *shape, box.size}).first->second;
        if (byId.size() > maxEntitiesOfAKind)
            rows.fail(fmt::format("a scene holds at most {} objects", maxEntitiesOfAKind));
        track.points.push_back({box.seconds, box.position, {box.yaw, 0, 0}});
    }
    std::vector<RecordedTrack> tracks;
    for (auto& entry : byId) {
        std::ranges::stable_sort(entry.second.points, {}, &Waypoint::seconds);
        tracks.push_back(std::move(entry.second));
    }
    return tracks;
}

std::vector<Detection> readKittiDetections(const fs::path& folder, const fs::path& fileName,
                                           const std::vector<Eigen::Affine3d>& frames, const Progress& progress) {
    std::vector<fs::path> files;
    std::error_code absent;
    for (const fs::directory_entry& kind : fs::directory_iterator(folder, absent)) {
        if (exists(kind.path() / fileName, absent)) files.push_back(kind.path() / fileName);
    }
    std::ranges::sort(files);
    std::vector<Detection> detections;
    for (const fs::path& file : files) {
        const std::optional<ObjectShape> shape = shapeOfClass(file.parent_path().filename());
        if (!shape) throw InputError(file.parent_path(), "its name is not a class, such as Car or Pedestrian");
        for (TextRows rows(file, progress); rows.next(',');) {
            if (detections.size() == maxDetections)
                rows.fail(fmt::format("a drive has at most {} detections", maxDetections));
            Detection& detection = detections.emplace_back(readKittiBox(rows, 7, frames));
            detection.shape = *shape;
            detection.score = rows.number(6, 1000);
        }
    }
    return detections;
}

}  // namespace

std::vector<std::string> kittiDrives(const fs::path& folder) {
    std::vector<std::string> drives;
    std::error_code unreadable;
    for (const fs::directory_entry& entry : fs::directory_iterator(labelFolderIn(folder), unreadable)) {
        if (entry.path().extension() == ".txt") drives.push_back(entry.path().stem());
    }
    if (drives.empty()) throw InputError(labelFolderIn(folder), "it holds no drives");
    std::ranges::sort(drives);
    return drives;
}

Scene importKittiDrive(const fs::path& folder, const std::string& drive, const Progress& progress) {
    const std::vector<std::string> drives = kittiDrives(folder);
    std::string name = drive.empty() && drives.size() == 1 ? drives.front() : drive;
    if (!name.empty() && std::ranges::count(drives, name) == 0) name = fmt::format("{:0>4}", name);
    if (std::ranges::count(drives, name) == 0) {
        throw InputError(folder, fmt::format("--drive must be one of {}", fmt::join(drives, ", ")));
    }
    const fs::path labels = labelFolderIn(folder);
    const fs::path root = labels.parent_path();
    const fs::path file = name + ".txt";
    const auto frames =
        readWorldFromCamera(root / "oxts" / file, readCameraFromImu(root / "calib" / file), progress.part(0, 0.1));

    std::vector<Waypoint> eye;
    for (const Eigen::Affine3d& frame : frames) {
        const Eigen::Matrix3d worldFromHead = frame.linear() * Eigen::Vector3d(1, -1, -1).asDiagonal();
        eye.push_back({double(eye.size()) * kittiFrameSeconds, frame.translation(),
                       toAngles(Eigen::Quaterniond(worldFromHead).normalized())});
    }
    const std::vector<RecordedTrack> tracks = readKittiLabels(labels / file, frames, progress.part(0.1, 0.5));
    return sceneOfTracks(tracks, eye, true,
                         readKittiDetections(root / "detections", file, frames, progress.part(0.5, 1)));
}

}  // namespace sightline
