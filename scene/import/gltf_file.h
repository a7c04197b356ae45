#pragma once

#include <Eigen/Core>
#include <map>
#include <optional>

#include "core/files/json.h"

namespace sightline {

/// A glTF 2.0 or GLB file: its JSON, and the bytes and numbers that it points to, each read once and within bounds.
class GltfFile {
public:
    /// A row for each element. Doubles hold 32-bit indices exactly.
    using Numbers = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

    explicit GltfFile(const std::filesystem::path& path);

    [[nodiscard]] const JsonNode& root() const { return root_; }
    /// A list of the root, such as "nodes". Empty if there is none.
    const std::vector<JsonNode>& list(const std::string& name);
    std::size_t indexIn(const std::string& name, const JsonNode& index);
    const JsonNode& item(const std::string& name, const JsonNode& index) { return list(name)[indexIn(name, index)]; }

    /// An accessor's numbers, which must have at least `width` in each element.
    const Numbers& numbers(const JsonNode& index, int width);
    /// Gives the accessors of a Draco-compressed primitive their numbers.
    void decompress(const JsonNode& primitive);
    std::string_view viewBytes(const JsonNode& index);
    /// What a data URI holds, or the file that a relative one names.
    std::string uriBytes(const JsonNode& uri);
    /// Counts work against a limit, so that a small file cannot ask for much.
    void spend(double numbers, const JsonNode& place);

private:
    std::string_view bufferRange(const JsonNode& view);
    Numbers readElements(const JsonNode& source, const JsonNode& typed, Eigen::Index count, int width, bool normalized);

    std::optional<std::string> binaryChunk_;
    JsonNode root_;
    std::map<std::string, std::vector<JsonNode>> lists_;
    std::map<std::size_t, std::string> buffers_;
    std::map<std::size_t, std::string> decodedViews_;
    std::map<std::size_t, Numbers> accessors_;
    std::size_t loadedBytes_ = 0;
    double spent_ = 0;
};

/// The member at the end of `keys`, if all are there.
std::optional<JsonNode> findIn(const JsonNode& object, std::initializer_list<const char*> keys);
double numberOr(const JsonNode& object, const char* key, double usual);
bool isTrue(const JsonNode& object, const char* key);

/// A list of exactly as many numbers as `usual` has.
Eigen::VectorXd vectorOr(const JsonNode& object, const char* key, const Eigen::VectorXd& usual);

}  // namespace sightline
