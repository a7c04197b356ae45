#include "scene/tracks/track_table.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <map>

#include "core/base/error.h"
#include "scene/tracks/text_rows.h"

namespace sightline {
namespace {

enum TrackField : std::uint8_t {
    TimeField,
    IdField,
    ClassField,
    XField,
    YField,
    ZField,
    WidthField,
    HeightField,
    LengthField,
    TrackFieldCount
};

const std::array<QStringList, TrackFieldCount> trackFieldNames = {{{"time", "t", "seconds", "timestamp"},
                                                                   {"id", "track", "trackid", "objectid", "agentid"},
                                                                   {"class", "type", "label", "category", "agenttype"},
                                                                   {"x", "posx", "positionx"},
                                                                   {"y", "posy", "positiony"},
                                                                   {"z", "posz", "positionz"},
                                                                   {"width"},
                                                                   {"height"},
                                                                   {"length"}}};

/// To seconds or metres.
const std::vector<std::pair<QString, double>> trackUnits = {{"", 1},      {"s", 1},     {"m", 1},
                                                            {"ms", 1e-3}, {"cm", 1e-2}, {"mm", 1e-3}};

struct TrackColumn {
    std::size_t index = 0;
    double scale = 1;
};

struct TrackLayout {
    char separator = ',';
    std::array<std::optional<TrackColumn>, TrackFieldCount> columns = {};
};

TrackLayout trackLayoutOf(std::string_view line, char separator) {
    static const QRegularExpression punctuation("[^a-z0-9]");
    TrackLayout layout{separator};
    const std::vector<std::string> cells = splitHeader(line, separator);
    for (std::size_t index = 0; index < cells.size(); ++index) {
        const QString name = QString::fromStdString(cells[index]).toLower().remove(punctuation);
        for (std::size_t field = 0; field < trackFieldNames.size(); ++field) {
            for (const auto& [unit, scale] : trackUnits) {
                const bool named = name.endsWith(unit) && trackFieldNames[field].contains(name.chopped(unit.size()));
                if (named && !layout.columns[field]) layout.columns[field] = {index, scale};
            }
        }
    }
    return layout;
}

TrackLayout findTrackHeader(TextRows& rows, const std::filesystem::path& file) {
    constexpr int titleLines = 20;
    constexpr std::size_t longestHeader = 10'000;
    for (int line = 0; line < titleLines && rows.next(','); ++line) {
        for (const char separator : cellSeparators) {
            const TrackLayout layout = trackLayoutOf(rows.line().substr(0, longestHeader), separator);
            const auto& has = layout.columns;
            if (has[TimeField] && has[IdField] && has[ClassField] && has[XField] && (has[YField] || has[ZField]))
                return layout;
        }
    }
    throw InputError(file, "it needs a header that names the columns time (in seconds), id, class, x and y");
}

/// In the file's own axes and times, by id.
std::map<std::string, RecordedTrack> readTrackRows(TextRows& rows, const TrackLayout& layout) {
    std::map<std::string, RecordedTrack> tracks;
    const auto text = [&](TrackField field) { return std::string(rows.text(layout.columns[field]->index)); };
    const auto number = [&](TrackField field) {
        const std::optional<TrackColumn>& column = layout.columns[field];
        return column ? column->scale * rows.number(column->index, 1e15) : 0;
    };
    const auto side = [&](TrackField field) {
        const std::optional<TrackColumn>& column = layout.columns[field];
        if (!column || column->index >= rows.size()) return 0.0;
        return std::fmax(column->scale * rows.numberOrMissing(column->index, maxObjectMetres / column->scale), 0.0);
    };
    while (rows.next(layout.separator)) {
        if (rows.line().starts_with('#')) continue;
        const Waypoint point = {number(TimeField), {number(XField), number(YField), number(ZField)}, {}};
        const auto [entry, added] = tracks.try_emplace(text(IdField));
        if (added) {
            const std::optional<ObjectShape> shape = shapeOfClass(text(ClassField));
            if (!shape)
                rows.fail(
                    fmt::format("\"{:.60}\" is not a class: use car, van, lorry, cyclist, pedestrian, bin or sign",
                                text(ClassField)));
            if (entry->first.empty()) rows.fail("it has no id");
            if (tracks.size() > maxEntitiesOfAKind)
                rows.fail(fmt::format("a scene holds at most {} objects", maxEntitiesOfAKind));
            entry->second = {text(ClassField) + " " + entry->first,
                             *shape,
                             {side(WidthField), side(HeightField), side(LengthField)}};
        }
        if (entry->second.points.size() == maxWaypoints)
            rows.fail(fmt::format("a track has at most {} rows", maxWaypoints));
        entry->second.points.push_back(point);
    }
    return tracks;
}

/// Each point faces the way that the track goes around it. One that stands still keeps its last heading.
void faceAlongTrack(std::vector<Waypoint>& points) {
    constexpr double windowSeconds = 0.5;
    constexpr double stillMetres = 0.15;
    std::optional<double> yaw;
    std::size_t before = 0;
    std::size_t after = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        while (before + 1 < i && points[before].seconds < points[i].seconds - windowSeconds) ++before;
        while (after + 1 < points.size() && points[after].seconds < points[i].seconds + windowSeconds) ++after;
        const Eigen::Vector3d way = points[after].position - points[before].position;
        if (std::hypot(way.x(), way.z()) > stillMetres) {
            for (std::size_t waited = 0; !yaw && waited < i; ++waited) points[waited].angles.yaw = facing(way).yaw;
            yaw = facing(way).yaw;
        }
        points[i].angles.yaw = yaw.value_or(0);
    }
}

/// Up is whichever of y and z varies less. The wearer starts at the origin at time 0, and the tracks are cut to theirs.
void bringIntoScene(std::map<std::string, RecordedTrack>& tracks, const RecordedTrack& wearer,
                    const std::filesystem::path& file) {
    Eigen::AlignedBox3d spread;
    for (const auto& entry : tracks) {
        for (const Waypoint& point : entry.second.points) spread.extend(point.position);
    }
    const bool zUp = spread.sizes().z() <= spread.sizes().y();
    const Waypoint start = wearer.points.front();
    const double seconds = wearer.points.back().seconds - start.seconds;
    if (seconds > maxSeconds)
        throw InputError(file, "it lasts over 24 hours: if its times are milliseconds, call the column time_ms");
    if (spread.sizes().maxCoeff() > maxCoordinate)
        throw InputError(file, "it spans over 100 km: positions must be in metres");
    for (auto& entry : tracks) {
        std::vector<Waypoint>& points = entry.second.points;
        for (Waypoint& point : points) {
            const Eigen::Vector3d at = point.position - start.position;
            point.position = zUp ? Eigen::Vector3d(at.x(), at.z(), -at.y()) : at;
            point.seconds -= start.seconds;
        }
        faceAlongTrack(points);
        std::erase_if(points, [&](const Waypoint& point) { return point.seconds < 0 || point.seconds > seconds; });
    }
}

}  // namespace

Scene importTrackTable(const std::filesystem::path& file, const std::string& wearer, const Progress& progress) {
    TextRows rows(file, progress);
    std::map<std::string, RecordedTrack> tracks = readTrackRows(rows, findTrackHeader(rows, file));
    if (tracks.empty()) throw InputError(file, "it has no rows under its header");
    for (auto& entry : tracks) {
        std::vector<Waypoint>& points = entry.second.points;
        std::ranges::stable_sort(points, {}, &Waypoint::seconds);
        const auto torn = std::ranges::adjacent_find(points, [](const Waypoint& first, const Waypoint& second) {
            return first.seconds == second.seconds && first.position != second.position;
        });
        if (torn != points.end())
            throw InputError(file, fmt::format("id {} is in two places at time {}", entry.first, torn->seconds));
    }
    const auto length = [](const auto& entry) {
        const RecordedTrack& track = entry.second;
        const bool furniture = track.shape == ObjectShape::Bin || track.shape == ObjectShape::Sign;
        return furniture ? -1 : track.points.back().seconds - track.points.front().seconds;
    };
    const auto chosen = wearer.empty() ? std::ranges::max_element(tracks, {}, length) : tracks.find(wearer);
    if (chosen == tracks.end()) throw InputError(file, fmt::format("no track has the id {}", wearer));
    bringIntoScene(tracks, chosen->second, file);

    const ObjectShape shape = chosen->second.shape;
    const bool drives = shape == ObjectShape::Car || shape == ObjectShape::Van || shape == ObjectShape::Lorry;
    const double eyeHeight = shape == ObjectShape::Car ? 1.3 : shape == ObjectShape::Lorry ? 2.3 : 1.6;
    std::vector<Waypoint> eye = std::exchange(chosen->second.points, {});
    for (Waypoint& point : eye) point.position.y() += eyeHeight;
    std::vector<RecordedTrack> others;
    for (auto& entry : tracks) {
        if (!entry.second.points.empty()) others.push_back(std::move(entry.second));
    }
    return sceneOfTracks(others, eye, drives);
}

}  // namespace sightline
