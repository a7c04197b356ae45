#include <meshoptimizer.h>

#include "core/base/notice.h"
#include "core/pictures/image_file.h"
#include "scene/import/model_import.h"
#include "scene/model/shapes.h"
#include "scene/project/project_file.h"
#include "tests/support/test.h"

namespace sightline {

class GltfTest : public QObject {
    Q_OBJECT

    test::Scratch scratch_;
    Json gltf_;
    QByteArray buffer_;

    template <typename Component>
    std::size_t accessor(const std::vector<Component>& values, int componentType, const char* type, int width) {
        gltf_["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", values.size() * sizeof(Component)}});
        buffer_.append(reinterpret_cast<const char*>(values.data()), std::ssize(values) * sizeof(Component));
        gltf_["accessors"].push_back({{"bufferView", gltf_["bufferViews"].size() - 1},
                                      {"componentType", componentType},
                                      {"type", type},
                                      {"count", values.size() / width}});
        return gltf_["accessors"].size() - 1;
    }
    Json& primitive() { return gltf_["meshes"][0]["primitives"][0]; }

    Model imported() {
        gltf_["buffers"][0] = {{"byteLength", buffer_.size()},
                               {"uri", "data:;base64," + buffer_.toBase64().toStdString()}};
        writeJsonFile(scratch_ / "a.gltf", gltf_);
        return importModel(scratch_ / "a.gltf");
    }
    Eigen::Vector3f highest() { return imported().bounds().max(); }

private slots:
    /// One triangle that reaches (1, 2, 3).
    void init() {
        buffer_.clear();
        gltf_ = Json::parse(
            R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "materials": [{}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}]})");
        accessor<float>({1, 0, 0, 0, 2, 0, 0, 0, 3}, 5126, "VEC3", 3);
    }

    void readsQuantisedAndSparseNumbers() {
        primitive()["attributes"] = {
            {"POSITION", accessor<std::int16_t>({-5, 0, 0, 0, 1800, 0, 0, 0, 7}, 5122, "VEC3", 3)},
            {"TEXCOORD_0", accessor<std::uint16_t>({65535, 0, 0, 0, 0, 0}, 5123, "VEC2", 2)},
            {"COLOR_0", accessor<std::uint8_t>({255, 55, 0, 0, 0, 0, 0, 0, 0}, 5121, "VEC3", 3)}};
        gltf_["accessors"][2]["normalized"] = gltf_["accessors"][3]["normalized"] = true;
        const Mesh mesh = imported().meshes.at(0);
        QCOMPARE(mesh.positions[0].x(), -5);
        QCOMPARE(mesh.uvs[0].x(), 1);
        QVERIFY(mesh.colors.at(0).isApprox(Eigen::Vector3f(1, 0.502F, 0), 0.01F));
        const Json indices = {{"bufferView", accessor<std::uint8_t>({1}, 5121, "SCALAR", 1)}, {"componentType", 5121}};
        const Json values = {{"bufferView", accessor<std::int16_t>({0, 9, 0}, 5122, "VEC3", 3)}};
        gltf_["accessors"][1]["sparse"] = {{"count", 1}, {"indices", indices}, {"values", values}};
        QCOMPARE(highest().y(), 9);
    }

    void readsMeshoptCompression() {
        std::vector<unsigned char> coded(meshopt_encodeVertexBufferBound(3, 12));
        coded.resize(meshopt_encodeVertexBuffer(coded.data(), coded.size(), buffer_.data(), 3, 12));
        buffer_ = QByteArray(reinterpret_cast<const char*>(coded.data()), std::ssize(coded));
        gltf_["bufferViews"][0]["extensions"]["EXT_meshopt_compression"] = {
            {"buffer", 0}, {"byteLength", coded.size()}, {"byteStride", 12}, {"count", 3}, {"mode", "ATTRIBUTES"}};
        QVERIFY(highest() == Eigen::Vector3f(1, 2, 3));
    }

    void onlyItsJointsPlaceASkinnedMesh() {
        gltf_["nodes"] = Json::parse(
            R"([{"scale": [0.01, 0.01, 0.01], "children": [1, 2]}, {"mesh": 0, "skin": 0}, {"translation": [0, 100, 0]}])");
        gltf_["skins"][0] = {
            {"joints", {2}},
            {"inverseBindMatrices",
             accessor<float>({100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1}, 5126, "MAT4", 16)}};
        primitive()["attributes"]["JOINTS_0"] = accessor(std::vector<std::uint8_t>(12), 5121, "VEC4", 4);
        primitive()["attributes"]["WEIGHTS_0"] = accessor<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}, 5126, "VEC4", 4);
        QVERIFY(highest().isApprox(Eigen::Vector3f(1, 3, 3)));
    }

    void appliesMorphsAndInstances() {
        primitive()["targets"][0]["POSITION"] = 0;
        gltf_["meshes"][0]["weights"] = {0.5};
        gltf_["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
            accessor<float>({0, 0, 0, 10, 0, 0}, 5126, "VEC3", 3);
        QVERIFY(highest().isApprox(Eigen::Vector3f(11.5, 3, 4.5)));
    }

    void readsAlphaWrappingAndSides() {
        cv::Mat4b picture(1, 2, cv::Vec4b(9, 9, 9, 200));
        picture(0, 1)[3] = 100;
        writePng(scratch_ / "t.png", picture);
        gltf_.update(Json::parse(
            R"({"images": [{"uri": "t.png"}], "samplers": [{"wrapS": 33071, "wrapT": 33648}], "textures": [{"source": 0, "sampler": 0}],
            "materials": [{"doubleSided": true, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.75], "baseColorTexture": {"index": 0}}}]})"));
        const auto under = [&](const char* mode) {
            gltf_["materials"][0]["alphaMode"] = mode;
            return imported().meshes.at(0).material;
        };
        const Material opaque = under("OPAQUE");
        QVERIFY(opaque.opacity == 1 && opaque.alpha.empty() && opaque.doubleSided &&
                opaque.wrap == (std::array{Wrap::Clamp, Wrap::Mirror}));
        QVERIFY(under("BLEND").opacity == 0.75F && under("BLEND").alpha(0, 1) == 100);
        const Material masked = under("MASK");
        QVERIFY(masked.opacity == 1 && masked.alpha(0, 0) == 255 && masked.alpha(0, 1) == 0);
    }

    void refusesWhatWouldNeverEnd() {
        gltf_["nodes"] = Json::parse(R"([{"children": [1, 1]}, {"mesh": 0}])");
        QVERIFY_REFUSED(imported(), "nodes[1]: this node has two parents");
        gltf_["nodes"] = Json::parse(R"([{"mesh": 0}, {"children": [1]}])");
        QVERIFY_REFUSED(imported(), "its own ancestor");
        for (int node = 0; node < 20'000; ++node) gltf_["nodes"][node] = {{"children", {node + 1}}};
        gltf_["nodes"].push_back({{"mesh", 0}});
        QVERIFY_REFUSED(imported(), "deeper than the limit");
        init();
        gltf_["accessors"][0]["count"] = 9'000'000;
        QVERIFY_REFUSED(imported(), "triangles");
        gltf_["accessors"][0]["count"] = 4;
        QVERIFY_REFUSED(imported(), "accessors[0]: reaches past the end");
        writeFileAtomically(scratch_ / "deep.gltf",
                            R"({"extras": )" + std::string(200'000, '[') + std::string(200'000, ']') + "}");
        QVERIFY_REFUSED(importModel(scratch_ / "deep.gltf"), "nested deeper");
    }

    void anObjectFacesForwardAndAnOldProjectLooksAsItDid() {
        imported();
        const auto placed = [](const std::filesystem::path& file) -> Eigen::Vector3d {
            const RealObject object = readProject(file).objects.at(0);
            return worldFromModel(object) * modelOf(object)->meshes.at(0).positions.at(2).cast<double>();
        };
        Json project = Json::parse(
            R"({"format": "sightline-project", "version": 2, "objects": [{"id": 1, "shape": "imported", "model": "a.gltf"}]})");
        writeJsonFile(scratch_ / "p.json", project);
        QVERIFY(placed(scratch_ / "p.json").isApprox(Eigen::Vector3d(0, 0, -3)));
        project["version"] = 1;
        project["objects"][0].update({{"yaw", 30}, {"pitch", 20}, {"roll", 10}});
        writeJsonFile(scratch_ / "p.json", project);
        writeProject(scratch_ / "moved/p.json", readProject(scratch_ / "p.json"));
        for (const char* name : {"p.json", "moved/p.json"})
            QVERIFY(placed(scratch_ / name).isApprox(toOrientation({30, 20, 10}) * Eigen::Vector3d(0, 0, 3), 1e-6));
    }

    void anObjFindsItsTextureOrSaysWhatIsMissing() {
        std::vector<std::string> notices;
        const NoticeListener earlier = listenToNotices([&](const std::string& message) { notices.push_back(message); });
        const auto material = [&] { return importModel(scratch_ / "b.obj").meshes.at(0).material; };
        writeFileAtomically(scratch_ / "b.obj",
                            "mtllib b.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
        material();
        writeFileAtomically(scratch_ / "b.mtl", "newmtl m\nKd 0 1 0\nd 0.25\nmap_Kd C:\\Users\\me\\Wall.TGA\n");
        const Material plain = material();
        // One run-length packet of two red pixels.
        writeFileAtomically(scratch_ / "textures/wall.tga",
                            std::string("\0\0\x0a\0\0\0\0\0\0\0\0\0\2\0\1\0\x18\0\x81\0\0\xff", 22));
        const Material textured = material();
        listenToNotices(earlier);
        QVERIFY(plain.color == Eigen::Vector3f(0, 1, 0) && plain.opacity == 0.25F);
        QCOMPARE(textured.texture(0, 1), cv::Vec3b(255, 0, 0));
        QCOMPARE(notices.size(), 2);
        QVERIFY(notices[0].find("b.mtl") != std::string::npos && notices[1].find("Wall.TGA") != std::string::npos);
    }
};

SIGHTLINE_TEST(GltfTest)

}  // namespace sightline

#include "gltf_test.moc"
