// KITTI's odometry poses: on each line a 3×4 matrix, row by row, in the first camera's frame. There are no times.
#include <fmt/format.h>

#include "core/tables/table_text.h"
#include "privacy/recording/file_frame.h"
#include "privacy/recording/kinds/file_kind.h"

namespace sightline {
namespace {

using PoseMatrix = Eigen::Matrix<double, 3, 4, Eigen::RowMajor>;

FileFrame kittiFrame() {
    ColumnMapping mapping;
    mapping.axes = "opencv";
    return FileFrame(mapping);
}

std::optional<PoseMatrix> parsePoseMatrix(std::string_view line) {
    std::vector<std::string_view> cells;
    splitCells(line, ' ', cells);
    PoseMatrix matrix;
    if (std::ssize(cells) != matrix.size()) return std::nullopt;
    NumberReader numbers;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (!numbers.read(cells[i], matrix.data()[i])) return std::nullopt;
    }
    const Eigen::Matrix3d turn = matrix.leftCols<3>();
    const bool isPose = turn.isUnitary(0.01) && turn.determinant() > 0 && matrix.col(3).norm() < 1e7;
    return matrix.hasNaN() || isPose ? std::optional(matrix) : std::nullopt;
}

bool isBlankOrComment(std::string_view line) {
    return trimBlanks(line).empty() || line.starts_with('#');
}

bool startsAsKitti(const std::string& /*extension*/, std::string_view start) {
    std::string_view line;
    while (!start.empty() && isBlankOrComment(line)) line = takeLine(start);
    return parsePoseMatrix(line).has_value();
}

PoseFile readKitti(const std::filesystem::path& path, const std::optional<ColumnMapping>& mapping,
                   const Progress& progress) {
    if (!mapping || !mapping->rateHz) {
        throw MissingFact(path,
                          "holds KITTI's poses, which have no times. Give their rate with --rate; KITTI's own is 10 Hz",
                          "rate");
    }
    const std::string text = readTableText(path);
    const FileFrame frame = kittiFrame();
    Trajectory trajectory;
    std::size_t lineNumber = 0;
    for (std::string_view rest = text; !rest.empty(); progress.throwIfCancelled()) {
        const std::string_view line = takeLine(rest);
        ++lineNumber;
        if (isBlankOrComment(line)) continue;
        const std::optional<PoseMatrix> matrix = parsePoseMatrix(line);
        if (!matrix)
            throw InputError(path, fmt::format("line {}", lineNumber),
                             "expected the 12 numbers of a rotation and a position");
        const double time = static_cast<double>(trajectory.samples.size()) / *mapping->rateHz;
        Sample& sample = trajectory.samples.emplace_back(Sample{time, {}});
        if (matrix->hasNaN()) continue;
        const Eigen::Quaterniond turn(Eigen::Matrix3d(matrix->leftCols<3>()));
        sample.poses[Head] = {frame.readPosition(matrix->col(3)), frame.readRotation(turn.normalized().coeffs())};
    }
    return poseFileOf("kitti", std::move(trajectory), path);
}

std::string writeKitti(const Trajectory& trajectory, const RecordingFile& /*file*/) {
    const FileFrame frame = kittiFrame();
    std::string text;
    for (const Sample& sample : trajectory.samples) {
        PoseMatrix matrix = PoseMatrix::Constant(NAN);
        if (const std::optional<Pose>& pose = sample.poses[Head]) {
            matrix << Eigen::Quaterniond(frame.writeRotation(pose->orientation)).toRotationMatrix(),
                frame.writePosition(pose->position);
        }
        text += fmt::format("{:.9e}\n", fmt::join(matrix.data(), matrix.data() + matrix.size(), " "));
    }
    return text;
}

}  // namespace

FileKind kittiKind() {
    return {startsAsKitti, readKitti, writeKitti};
}

}  // namespace sightline
