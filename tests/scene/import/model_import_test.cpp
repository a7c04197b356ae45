#include "scene/import/model_import.h"

#include "core/files/files.h"
#include "core/pictures/image_file.h"
#include "tests/support/test.h"

using namespace sightline;

class ModelImportTest : public QObject {
    Q_OBJECT

    /// One triangle (0 0 0, 1 0 0, 0 1 0) with uv equal to x and y, placed twice.
    static std::string gltfWith(const std::string& material) {
        const std::array<float, 15> data{0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 1};
        const QByteArray bytes(reinterpret_cast<const char*>(data.data()), sizeof data);
        std::string text =
            "{'asset': {'version': '2.0'}, 'extensionsUsed': ['KHR_texture_transform'], 'scene': 0,"
            "'scenes': [{'nodes': [0]}],"
            "'nodes': [{'mesh': 0, 'translation': [10, 0, 0], 'children': [1]}, {'mesh': 0, 'scale': [2, 3, 1]}],"
            "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1}, 'material': 0}]}],"
            "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 3, 'type': 'VEC3'},"
            "{'bufferView': 0, 'byteOffset': 36, 'componentType': 5126, 'count': 3, 'type': 'VEC2'}],"
            "'bufferViews': [{'buffer': 0, 'byteLength': 60}],"
            "'textures': [{'source': 0}], 'images': [{'uri': 'red%20wall.png'}],"
            "'buffers': [{'byteLength': 60, 'uri': 'data:application/octet-stream;base64," +
            bytes.toBase64().toStdString() + "'}], 'materials': [{'pbrMetallicRoughness':" + material + "}]}";
        std::replace(text.begin(), text.end(), '\'', '"');
        return text;
    }

private slots:
    void placesInstancesAndConvertsColours() {
        const test::Scratch folder;
        writeFileAtomically(folder / "a.GLTF", gltfWith("{'baseColorFactor': [0.214, 1, 0, 1]}"));
        const Model model = importModel(folder / "a.GLTF");
        QCOMPARE(model.meshes.at(0).triangles.size(), 2U);
        QVERIFY(model.bounds().isApprox({Eigen::Vector3f(10, 0, 0), Eigen::Vector3f(12, 3, 0)}));
        QCOMPARE_NEAR(model.meshes[0].material.color.x(), 0.5, 1e-3);
        QVERIFY(model.meshes[0].normals.at(0).isApprox(Eigen::Vector3f(0, 0, 1)));
    }

    void followsTheTextureTransformOfTheSpecification() {
        const test::Scratch folder;
        writeFileAtomically(
            folder / "a.gltf",
            gltfWith("{'baseColorTexture': {'index': 0, 'extensions':"
                     "{'KHR_texture_transform': {'offset': [0.1, 0.2], 'rotation': 0.5, 'scale': [2, 3]}}}}"));
        QVERIFY_REFUSED(importModel(folder / "a.gltf"), "red wall.png");
        writePng(folder / "red wall.png", cv::Mat3b(2, 2, cv::Vec3b(200, 0, 0)));
        const Mesh mesh = importModel(folder / "a.gltf").meshes.at(0);
        QCOMPARE(mesh.material.texture(0, 0), cv::Vec3b(200, 0, 0));
        const float cosine = std::cos(0.5F);
        const float sine = std::sin(0.5F);
        QVERIFY(mesh.uvs[0].isApprox(Eigen::Vector2f(0.1F, 0.2F), 1e-4F));
        QVERIFY(mesh.uvs[1].isApprox(Eigen::Vector2f(0.1F + 2 * cosine, 0.2F - 2 * sine), 1e-4F));
        QVERIFY(mesh.uvs[2].isApprox(Eigen::Vector2f(0.1F + 3 * sine, 0.2F + 3 * cosine), 1e-4F));
    }

    void readsRealModelsWithTheirTextures() {
        REQUIRE_SHARED_DATA("models");
        for (const char* name : {"kaykit/bench.obj", "kaykit/car_sedan.gltf", "kenney/building-small-a.glb"}) {
            const Model model = importModel(test::sharedData() / "models" / name);
            QVERIFY2(model.meshes.at(0).triangles.size() > 20 && !model.meshes[0].material.texture.empty(), name);
            QVERIFY2(model.bounds().sizes().minCoeff() > 0.05F && model.bounds().sizes().maxCoeff() < 3, name);
        }
    }

    void refusesWhatIsNoModel() {
        const test::Scratch folder;
        const auto import = [&](const char* name, const char* text) {
            writeFileAtomically(folder / name, text);
            importModel(folder / name);
        };
        QVERIFY_REFUSED(importModel(folder / "missing.glb"), "missing.glb");
        QVERIFY_REFUSED(import("a.fbx", "x"), ".gltf, .glb or .obj");
        QVERIFY_REFUSED(import("a.glb", "glTF, but cut short"), "cannot be read");
        QVERIFY_REFUSED(import("line.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\n"), "no triangles");
        QVERIFY_REFUSED(import("nan.obj", "v nan 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"), "not a number");
    }
};

SIGHTLINE_TEST(ModelImportTest)
#include "model_import_test.moc"
