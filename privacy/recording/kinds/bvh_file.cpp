// Biovision's BVH: a skeleton, then a line of channels for each frame. Y is up, and the figure faces +Z.
#include <fmt/format.h>

#include "core/tables/table_text.h"
#include "privacy/recording/file_frame.h"
#include "privacy/recording/kinds/body_part.h"
#include "privacy/recording/kinds/file_kind.h"

namespace sightline {
namespace {

/// From the lowest joint to the head's, in metres. BVH states no unit, so the figure's size must tell.
constexpr double usualHeadJointHeight = 1.52;

struct Joint {
    std::string name;
    int parent = -1;
    Eigen::Vector3d offset = Eigen::Vector3d::Zero();
    /// 0 to 2 move along X, Y and Z, and 3 to 5 turn about them, outermost first.
    std::vector<int> channels = {};
};

FileFrame bvhFrame() {
    ColumnMapping mapping;
    mapping.axes = "-x +y +z";
    return FileFrame(mapping);
}

/// The words of a file, with their line for messages.
class BvhWords {
public:
    BvhWords(std::string_view text, const std::filesystem::path& path) : rest_(text), path_(path) {}

    bool atEnd() {
        while (trimBlanks(line_).empty() && !rest_.empty()) {
            line_ = takeLine(rest_);
            ++lineNumber_;
        }
        return trimBlanks(line_).empty();
    }
    std::string_view next() {
        if (atEnd()) fail("it stops short");
        line_ = trimBlanks(line_);
        const std::string_view word = line_.substr(0, line_.find_first_of(" \t"));
        line_.remove_prefix(word.size());
        return word;
    }
    QString keyword() { return QString::fromUtf8(next()).toUpper(); }
    std::string restOfLine() { return std::string(trimBlanks(std::exchange(line_, {}))); }
    double number() {
        const std::string_view word = next();
        const std::optional<double> value = numbers_.number(word);
        if (!value || std::abs(*value) > 1e9) fail(fmt::format("expected a number, found \"{:.40}\"", word));
        return *value;
    }
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(path_, fmt::format("line {}", lineNumber_), cause);
    }

private:
    std::string_view rest_;
    std::string_view line_;
    const std::filesystem::path& path_;
    std::size_t lineNumber_ = 0;
    NumberReader numbers_;
};

/// Parents come before their children.
std::vector<Joint> readSkeleton(BvhWords& words) {
    constexpr std::size_t mostJoints = 2000;
    const QStringList channelNames = {"XPOSITION", "YPOSITION", "ZPOSITION", "XROTATION", "YROTATION", "ZROTATION"};
    if (words.keyword() != "HIERARCHY") words.fail("expected HIERARCHY");
    std::vector<Joint> joints;
    int open = -1;
    for (QString word = words.keyword(); word != "MOTION"; word = words.keyword()) {
        if (word == "ROOT" || word == "JOINT" || word == "END") {
            if (joints.size() == mostJoints) words.fail(fmt::format("it has more than {} joints", mostJoints));
            const std::string name = words.restOfLine();
            joints.push_back(
                {word == "END" ? "" : std::string(trimBlanks(std::string_view(name).substr(0, name.find('{')))), open});
            open = static_cast<int>(joints.size()) - 1;
        } else if (open >= 0 && word == "}") {
            open = joints[open].parent;
        } else if (open >= 0 && word == "OFFSET") {
            for (double& value : joints[open].offset) value = words.number();
        } else if (open >= 0 && word == "CHANNELS") {
            for (double left = words.number(); left >= 1; --left) {
                const int channel = static_cast<int>(channelNames.indexOf(words.keyword()));
                if (channel < 0 || joints[open].channels.size() == 6)
                    words.fail("expected up to six channels, such as Xposition or Zrotation");
                joints[open].channels.push_back(channel);
            }
        } else if (word != "{") {
            words.fail(fmt::format("\"{:.40}\" does not belong in a skeleton", word.toStdString()));
        }
    }
    return joints;
}

double metresPerBvhUnit(const std::vector<Joint>& joints, int head, const std::filesystem::path& path) {
    // Metres, decimetres, the CMU collection's unit, inches, centimetres and millimetres.
    constexpr std::array units{1.0, 0.1, 0.0254 / 0.45, 0.0254, 0.01, 0.001};
    std::vector<double> heights;
    heights.reserve(joints.size());
    for (const Joint& joint : joints)
        heights.push_back(joint.parent < 0 ? 0 : heights[joint.parent] + joint.offset.y());
    const auto misfit = [height = heights[head] - std::ranges::min(heights)](double unit) {
        return std::abs(std::log(height * unit / usualHeadJointHeight));
    };
    const double unit = std::ranges::min(units, {}, misfit);
    if (misfit(unit) < 0.25) return unit;
    throw MissingFact(
        path, "its skeleton at rest is not a whole person with Y up, so its unit cannot be told. Give --length-unit",
        "length_unit");
}

void readBvhFrame(BvhWords& words, const std::vector<Joint>& joints, std::vector<Pose>& placed) {
    for (std::size_t index = 0; index < joints.size(); ++index) {
        Pose local{joints[index].offset};
        for (const int channel : joints[index].channels) {
            const double value = words.number();
            if (channel < 3) local.position[channel] = value;
            if (channel >= 3)
                local.orientation *=
                    Eigen::Quaterniond(Eigen::AngleAxisd(radians(value), Eigen::Vector3d::Unit(channel - 3)));
        }
        const Pose parent = joints[index].parent < 0 ? Pose() : placed[joints[index].parent];
        placed[index] = {parent.position + parent.orientation * local.position, parent.orientation * local.orientation};
    }
}

PoseFile readBvh(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping,
                 const Progress& progress) {
    const std::string text = readTableText(path);
    BvhWords words(text, path);
    const std::vector<Joint> joints = readSkeleton(words);
    // Where a wrist and a hand are both there, the first is the wrist, which holds a controller.
    std::array<int, 3> jointOf{-1, -1, -1};
    for (int index = static_cast<int>(joints.size()); index-- > 0;) {
        if (const std::optional<Device> device = deviceOfBodyPart(joints[index].name)) jointOf[*device] = index;
    }
    if (jointOf[Head] < 0) throw InputError(path, "its skeleton has no joint named Head");
    if (std::ranges::all_of(joints, [](const Joint& joint) { return joint.channels.empty(); }))
        words.fail("its skeleton has no channels");
    const bool unitGiven = mapping && mapping->lengthUnitGiven;
    const double unit = unitGiven ? 1 / mapping->unitsPerMetre() : metresPerBvhUnit(joints, jointOf[Head], path);
    if (words.keyword() != "FRAMES:") words.fail("expected Frames:");
    const double frames = words.number();
    if (words.keyword() != "FRAME" || words.keyword() != "TIME:") words.fail("expected Frame Time:");
    const double step = words.number();
    if (!(step > 0 && step < 60)) words.fail("the frame time must be above 0 and below 60 s");

    const FileFrame frame = bvhFrame();
    Trajectory trajectory;
    std::vector<Pose> placed(joints.size());
    for (int index = 0; index < frames; ++index) {
        progress.throwIfCancelled();
        readBvhFrame(words, joints, placed);
        Sample& sample = trajectory.samples.emplace_back(Sample{index * step, {}});
        for (const Device device : allDevices) {
            if (jointOf[device] < 0) continue;
            const Pose& pose = placed[jointOf[device]];
            if (pose.position.hasNaN() || pose.orientation.coeffs().hasNaN()) continue;
            sample.poses[device] = {frame.readPosition(unit * pose.position),
                                    frame.readRotation(pose.orientation.coeffs())};
        }
    }
    if (!words.atEnd()) words.fail(fmt::format("there is more than the {} frames that it states", frames));
    PoseFile read = poseFileOf("bvh", std::move(trajectory), path);
    read.file.metresPerUnit = unit;
    read.file.format.mapping.lengthUnitGiven = true;
    if (!unitGiven)
        read.notes.push_back(fmt::format("{}: by the size of its skeleton, a unit is {:.3g} m", path.string(), unit));
    return read;
}

/// A skeleton of the devices alone, since the other joints would give the person away.
std::string writeBvh(const Trajectory& trajectory, const RecordingFile& file) {
    const TrajectorySummary summary = summarize(trajectory);
    std::string text = "HIERARCHY\nROOT Floor\n{\n  OFFSET 0 0 0\n  CHANNELS 0\n";
    for (const Device device : summary.devices) {
        text += fmt::format(
            "  JOINT {}\n  {{\n    OFFSET 0 {:.6f} 0\n    CHANNELS 6 Xposition Yposition Zposition Yrotation Xrotation "
            "Zrotation\n"
            "    End Site\n    {{\n      OFFSET 0 0 0\n    }}\n  }}\n",
            bodyPartNames[device], usualHeadJointHeight / file.metresPerUnit);
    }
    text += fmt::format("}}\nMOTION\nFrames: {}\nFrame Time: {:.9g}\n", summary.poses,
                        summary.rateHz > 0 ? 1 / summary.rateHz : 1);
    const FileFrame frame = bvhFrame();
    for (const Sample& sample : trajectory.samples) {
        for (const Device device : summary.devices) {
            Eigen::Vector<double, 6> channels = Eigen::Vector<double, 6>::Constant(NAN);
            if (const std::optional<Pose>& pose = sample.poses[device]) {
                const Angles angles = toAngles(Eigen::Quaterniond(frame.writeRotation(pose->orientation)));
                channels << frame.writePosition(pose->position) / file.metresPerUnit, angles.yaw, angles.pitch,
                    angles.roll;
            }
            text += fmt::format("{:.7f} ", fmt::join(channels.data(), channels.data() + channels.size(), " "));
        }
        text.back() = '\n';
    }
    return text;
}

}  // namespace

FileKind bvhKind() {
    return {[](const std::string& extension, std::string_view) { return extension == ".bvh"; }, readBvh, writeBvh};
}

}  // namespace sightline
