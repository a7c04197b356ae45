#include "privacy/compensate/view_case.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/files/files.h"
#include "core/files/json.h"
#include "core/pictures/image_file.h"

namespace sightline {
namespace {

/// Sixteen numbers row by row, flat or as four lists.
Eigen::Matrix4d readMatrix(const JsonNode& node) {
    std::vector<double> values;
    for (const JsonNode& item : node.items(16)) {
        for (const JsonNode& value : item.json().is_array() ? item.items(4) : std::vector{item}) {
            values.push_back(value.number(-1e8, 1e8));
        }
    }
    if (values.size() != 16) node.fail(fmt::format("needs 16 numbers, but has {}", values.size()));
    return Eigen::Map<Eigen::Matrix<double, 4, 4, Eigen::RowMajor>>(values.data());
}

Pose readOpenCvPose(const JsonNode& node) {
    const Eigen::Matrix4d worldFromCamera = readMatrix(node);
    if (!worldFromCamera.row(3).isApprox(Eigen::RowVector4d(0, 0, 0, 1), 1e-6)) {
        node.fail("must end in 0, 0, 0, 1; is it written column by column instead of row by row?");
    }
    const Eigen::Matrix3d turn = worldFromCamera.topLeftCorner<3, 3>();
    if (!(turn.transpose() * turn).isIdentity(1e-2) || turn.determinant() < 0) {
        node.fail("is not a rotation and a shift: it scales, shears or mirrors");
    }
    // OpenCV's camera has Y down and looks along +Z; ours is that one, turned half-way about X.
    const Eigen::Matrix3d ours = turn * Eigen::Vector3d(1, -1, -1).asDiagonal();
    return {worldFromCamera.topRightCorner<3, 1>(), Eigen::Quaterniond(ours).normalized()};
}

Camera readOpenCvCamera(const JsonNode& node) {
    return {.width = static_cast<int>(node["width"].integer(1, largestPictureSide)),
            .height = static_cast<int>(node["height"].integer(1, largestPictureSide)),
            .fx = node["fx"].number(1, 1e6),
            .fy = node["fy"].number(1, 1e6),
            .cx = node["cx"].number(-1e5, 1e5),
            .cy = node["cy"].number(-1e5, 1e5),
            .pose = readOpenCvPose(node["world_from_camera"])};
}

void requireSourceSize(const cv::Mat& picture, const std::filesystem::path& file, const Camera& source) {
    if (picture.cols == source.width && picture.rows == source.height) return;
    throw InputError(file, fmt::format("is {}x{}, but the source camera is {}x{}", picture.cols, picture.rows,
                                       source.width, source.height));
}

}  // namespace

ViewCase parseViewCase(std::string_view text, const std::filesystem::path& file, double& metresPerUnit) {
    const JsonNode root = JsonNode::parse(text, file);
    metresPerUnit = root["depth_scale"].number(1e-9, 1e3);
    return {{readOpenCvCamera(root["source"]), {}, {}}, readOpenCvCamera(root["target"]), metresPerUnit};
}

ViewCase readViewCase(const std::filesystem::path& cameras, const std::filesystem::path& color,
                      const std::filesystem::path& depth) {
    double metresPerUnit = 1;
    ViewCase result = parseViewCase(readFile(cameras, megabyte), cameras, metresPerUnit);
    result.source.color = withAlpha(readColorImage(color));
    requireSourceSize(result.source.color, color, result.source.camera);
    readGrey16Image(depth).convertTo(result.source.depth, CV_32F, metresPerUnit);
    requireSourceSize(result.source.depth, depth, result.source.camera);
    return result;
}

}  // namespace sightline
