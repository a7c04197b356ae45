#include "scene/import/gltf_file.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include <QUrl>
#include <QtEndian>
#include <cstring>

#include "core/base/error.h"
#include "scene/import/import_limits.h"

namespace sightline {
namespace {

constexpr std::int64_t mostElements = 3 * mostModelTriangles;

/// Takes the binary chunk of a GLB aside.
JsonNode readGltfJson(const std::filesystem::path& path, std::optional<std::string>& binaryChunk) {
    const std::string bytes = readFile(path, mostModelBytes);
    if (!bytes.starts_with("glTF")) return JsonNode::parse(bytes, path);
    constexpr std::size_t headerBytes = 12;
    std::vector<std::string_view> chunks;
    for (std::size_t start = headerBytes; start + 8 <= bytes.size() && chunks.size() < 2;) {
        const std::size_t length = qFromLittleEndian<quint32>(&bytes[start]);
        if (length > bytes.size() - start - 8) throw InputError(path, "cannot be read as a model: it is cut short");
        chunks.emplace_back(&bytes[start + 4], length + 4);
        start += 8 + length;
    }
    if (chunks.empty() || !chunks[0].starts_with("JSON"))
        throw InputError(path, "cannot be read as a model: it is no GLB of version 2");
    if (chunks.size() > 1 && chunks[1].starts_with("BIN")) binaryChunk = chunks[1].substr(4);
    return JsonNode::parse(chunks[0].substr(4), path);
}

std::size_t sizeOr0(const JsonNode& object, const char* key) {
    return object.has(key) ? object[key].integer(0, mostModelBytes) : 0;
}

int widthOf(const JsonNode& accessor) {
    static const std::map<std::string, int> widths = {
        {"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    const auto width = widths.find(accessor["type"].text());
    if (width == widths.end()) accessor["type"].fail("expected SCALAR, VEC2, VEC3, VEC4 or MAT4");
    return width->second;
}

/// Calls `use` with a zero of the component's type.
template <typename Use>
void withComponentType(const JsonNode& type, Use use) {
    switch (type.integer(0, 10'000)) {
    case 5120:  // NOLINT(bugprone-branch-clone): the branches differ in type.
        return use(std::int8_t());
    case 5121:
        return use(std::uint8_t());
    case 5122:
        return use(std::int16_t());
    case 5123:
        return use(std::uint16_t());
    case 5125:
        return use(std::uint32_t());
    case 5126:
        return use(float());
    default:
        type.fail("is not a component type");
    }
}

std::string decodeMeshopt(const JsonNode& coded, std::string_view source) {
    const std::size_t count = coded["count"].integer(1, mostElements);
    const std::size_t stride = coded["byteStride"].integer(2, 256);
    const std::string mode = coded["mode"].text();
    const std::string filter = coded.has("filter") ? coded["filter"].text() : "NONE";
    // The library asserts these.
    const bool indices = mode != "ATTRIBUTES";
    const bool strideFits = indices ? stride == 2 || stride == 4 : stride % 4 == 0;
    const bool filterFits =
        filter == "NONE" ||
        (!indices && (filter == "EXPONENTIAL" || stride == 8 || (filter == "OCTAHEDRAL" && stride == 4)));
    if (!strideFits || !filterFits || (mode == "TRIANGLES" && count % 3 != 0) || count * stride > mostModelBytes) {
        coded.fail("its count, stride, mode and filter do not fit together");
    }
    std::string bytes(count * stride, '\0');
    int (*decode)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) = meshopt_decodeVertexBuffer;
    if (indices) decode = meshopt_decodeIndexSequence;
    if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
    if (decode(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()), source.size()) !=
        0) {
        coded.fail("its compressed data is damaged");
    }
    if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

}  // namespace

std::optional<JsonNode> findIn(const JsonNode& object, std::initializer_list<const char*> keys) {
    JsonNode node = object;
    for (const char* key : keys) {
        if (!node.has(key)) return std::nullopt;
        node = node[key];
    }
    return node;
}

double numberOr(const JsonNode& object, const char* key, double usual) {
    return object.has(key) ? object[key].number() : usual;
}

bool isTrue(const JsonNode& object, const char* key) {
    return object.has(key) && object[key].json() == true;
}

Eigen::VectorXd vectorOr(const JsonNode& object, const char* key, const Eigen::VectorXd& usual) {
    if (!object.has(key)) return usual;
    const std::vector<JsonNode> items = object[key].items(usual.size());
    if (std::ssize(items) != usual.size()) object[key].fail(fmt::format("expected {} numbers", usual.size()));
    Eigen::VectorXd values(usual.size());
    std::ranges::transform(items, values.begin(), [](const JsonNode& item) { return item.number(); });
    return values;
}

GltfFile::GltfFile(const std::filesystem::path& path) : root_(readGltfJson(path, binaryChunk_)) {
    const JsonNode version = root_["asset"]["version"];
    if (!version.json().is_string() || !version.text().starts_with('2'))
        version.fail("only glTF 2 is read. Export the model again");
}

const std::vector<JsonNode>& GltfFile::list(const std::string& name) {
    const auto [entry, isNew] = lists_.try_emplace(name);
    if (isNew && root_.has(name)) entry->second = root_[name].items(mostModelTriangles);
    return entry->second;
}

std::size_t GltfFile::indexIn(const std::string& name, const JsonNode& index) {
    const auto number = static_cast<std::size_t>(index.integer(0, INT32_MAX));
    if (number >= list(name).size()) index.fail(fmt::format("there is no item {} among the {}", number, name));
    return number;
}

void GltfFile::spend(double numbers, const JsonNode& place) {
    constexpr double mostNumbers = 1.5e8;
    spent_ += numbers;
    if (spent_ > mostNumbers)
        place.fail(fmt::format("the model holds more than the limit of {:g} million numbers", mostNumbers / 1e6));
}

std::string GltfFile::uriBytes(const JsonNode& uri) {
    const QByteArray text = QByteArray::fromStdString(uri.text());
    if (text.startsWith("data:")) return QByteArray::fromBase64(text.mid(text.indexOf(',') + 1)).toStdString();
    if (text.contains("://")) uri.fail("is on a network. Save the model with its files beside it");
    try {
        return readFile(
            uri.file().parent_path() / QByteArray::fromPercentEncoding(text).replace('\\', '/').toStdString(),
            mostModelBytes);
    } catch (const InputError& error) {
        uri.fail(error.what());
    }
}

std::string_view GltfFile::bufferRange(const JsonNode& view) {
    const std::size_t index = indexIn("buffers", view["buffer"]);
    if (!buffers_.contains(index)) {
        const JsonNode& buffer = list("buffers")[index];
        buffers_[index] =
            !buffer.has("uri") && index == 0 && binaryChunk_ ? std::move(*binaryChunk_) : uriBytes(buffer["uri"]);
        loadedBytes_ += buffers_[index].size();
        if (loadedBytes_ > mostModelBytes) buffer.fail("the buffers take more than 512 MB");
    }
    const std::string_view bytes = buffers_[index];
    const std::size_t start = sizeOr0(view, "byteOffset");
    const std::size_t length = sizeOr0(view, "byteLength");
    if (start + length > bytes.size()) view.fail("reaches past the end of its buffer");
    return bytes.substr(start, length);
}

std::string_view GltfFile::viewBytes(const JsonNode& index) {
    const JsonNode& view = item("bufferViews", index);
    const std::optional<JsonNode> coded = findIn(view, {"extensions", "EXT_meshopt_compression"});
    if (!coded) return bufferRange(view);
    const auto [decoded, isNew] = decodedViews_.try_emplace(indexIn("bufferViews", index));
    if (isNew) {
        decoded->second = decodeMeshopt(*coded, bufferRange(*coded));
        spend(static_cast<double>(decoded->second.size()) / 4, view);
    }
    return decoded->second;
}

GltfFile::Numbers GltfFile::readElements(const JsonNode& source, const JsonNode& typed, Eigen::Index count, int width,
                                         bool normalized) {
    const std::string_view bytes = viewBytes(source["bufferView"]);
    Numbers values(count, width);
    withComponentType(typed["componentType"], [&]<typename Component>(Component component) {
        const std::size_t elementBytes = width * sizeof component;
        const std::size_t stride =
            std::max(sizeOr0(item("bufferViews", source["bufferView"]), "byteStride"), elementBytes);
        const std::size_t start = sizeOr0(source, "byteOffset");
        if (start + (count - 1) * stride + elementBytes > bytes.size())
            source.fail("reaches past the end of its buffer view");
        for (Eigen::Index i = 0; i < values.size(); ++i) {
            std::memcpy(&component, &bytes[start + i / width * stride + i % width * sizeof component],
                        sizeof component);
            values.data()[i] = component;
        }
        if (normalized && std::is_integral_v<Component>)
            values = (values / std::numeric_limits<Component>::max()).cwiseMax(-1);
    });
    return values;
}

const GltfFile::Numbers& GltfFile::numbers(const JsonNode& index, int width) {
    const JsonNode& accessor = item("accessors", index);
    const int ownWidth = widthOf(accessor);
    if (ownWidth < width) index.fail(fmt::format("its accessor needs {} numbers in each element", width));
    const auto [entry, isNew] = accessors_.try_emplace(indexIn("accessors", index));
    Numbers& values = entry->second;
    if (!isNew) return values;
    const Eigen::Index count = accessor["count"].integer(1, mostElements);
    spend(static_cast<double>(count * ownWidth), accessor);
    const bool normalized = isTrue(accessor, "normalized");
    values = accessor.has("bufferView") ? readElements(accessor, accessor, count, ownWidth, normalized)
                                        : Numbers::Zero(count, ownWidth);
    if (const std::optional<JsonNode> sparse = findIn(accessor, {"sparse"})) {
        const Eigen::Index changed = (*sparse)["count"].integer(1, count);
        const Numbers rows = readElements((*sparse)["indices"], (*sparse)["indices"], changed, 1, false);
        if (!(rows.array() >= 0 && rows.array() < static_cast<double>(count)).all())
            sparse->fail("an index is out of range");
        const Numbers replacements = readElements((*sparse)["values"], accessor, changed, ownWidth, normalized);
        for (Eigen::Index i = 0; i < changed; ++i)
            values.row(static_cast<Eigen::Index>(rows(i, 0))) = replacements.row(i);
    }
    return values;
}

}  // namespace sightline
