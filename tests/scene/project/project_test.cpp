#include "core/arithmetic/random.h"
#include "core/pictures/image_file.h"
#include "scene/edit/catalogue.h"
#include "scene/project/assets.h"
#include "scene/project/document.h"
#include "scene/project/examples.h"
#include "scene/project/project_file.h"
#include "scene/visibility/user_picture.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

Scene projectFrom(const std::string& members) {
    return sceneFromJson(JsonNode::parse(R"({"format": "sightline-project", "version": 1, )" + members + "}", "p.json"),
                         {});
}

std::vector<EntityId> someIds(const Scene& scene, Random& random) {
    std::vector<EntityId> ids;
    scene.forEach([&](const Entity& entity) {
        if (random.chance(0.25)) ids.push_back(entity.id);
    });
    random.shuffle(ids);
    return ids;
}

}  // namespace

class ProjectTest : public QObject {
    Q_OBJECT

private slots:
    void savesAndOpensExactly() {
        const test::Scratch scratch;
        Scene scene = crowdedScene(3, 10, 10, 2);
        scene.ground = Ground::Grid;
        scene.holograms[0].name = "Größe \"<b>\"\n=1+1";
        scene.holograms[1].threat = Threat::Flash;
        scene.users[0].path = {{0.1 + 0.2, {1, 2, 3}, {4, 5, 6}}, {7, {-1e4, 0, 1e-9}, {}}};
        writeProject(scratch / "scene.json", scene);
        QVERIFY(readProject(scratch / "scene.json") == scene);
    }

    void opensVersionOne() {
        const Scene scene = readProject(test::sourceFolder() / "tests/scene/project/version-1.json");
        QCOMPARE(scene.users.at(0).fovHorizontalDeg, 43.0);
        QCOMPARE(scene.holograms.at(0).text, std::string("SALE"));
        QCOMPARE(scene.holograms[0].owner, scene.users[0].id);
        QCOMPARE(scene.objects.at(0).shape, ObjectShape::Car);
        QCOMPARE(poseAt(scene.objects[0], 1).position, Eigen::Vector3d(-5, 0, -8));
    }

    void namesThePlaceAndCauseOfAFault() {
        QVERIFY_REFUSED(projectFrom(R"("users": [{"id": 1}, {"id": 1}])"), "p.json: users[1].id: 1 is used twice");
        QVERIFY_REFUSED(projectFrom(R"("holograms": [{"id": 1, "owner": 7}])"), "holograms[0].owner: no user has");
        QVERIFY_REFUSED(projectFrom(R"("holograms": [{"id": 1, "opacity": 2}])"),
                        "opacity: expected a number from 0 to 1");
        QVERIFY_REFUSED(projectFrom(R"("objects": [{"id": 1, "model": "gone.glb"}])"), "gone.glb");
        QVERIFY_REFUSED(projectFrom(R"("users": [{"id": 1, "path": [[2,0,0,0,0,0,0], [1,0,0,0,0,0,0]]}])"),
                        "path[1]: times");
        QVERIFY_REFUSED(sceneFromJson(JsonNode::parse(R"({"format": "sightline-project", "version": 3})", "p"), {}),
                        "update Sightline");
    }

    void aFailedSaveLeavesTheDocumentUnsaved() {
        const test::Scratch scratch;
        writeFileAtomically(scratch / "file", "x");
        Document document;
        document.remove({document.scene().objects[0].id});
        QVERIFY_REFUSED(document.save(scratch / "file/scene.json"), "cannot create");
        QVERIFY(document.isModified() && document.file().empty());
    }

    void aMovedProjectLooksTheSame() {
        REQUIRE_SHARED_DATA("models");
        const test::Scratch scratch;
        writePng(scratch / "elsewhere/poster.png", cv::Mat3b(20, 30, cv::Vec3b(200, 0, 90)));
        Document document;
        double x = 4;
        for (const std::filesystem::path& file :
             {test::sharedData() / "models/kaykit/car_sedan.gltf", test::sharedData() / "models/kaykit/bench.obj",
              test::sharedData() / "models/kenney/building-small-a.glb", scratch / "elsewhere/poster.png"}) {
            AnyEntity entity = entityForFile(file).value();
            AssetLoader().load(entity);
            document.add("Add", {placedInScene(entity, document.scene(), {x++, 0, 1})});
        }
        const cv::Mat3b before = renderUserView(document.scene(), 1, 400);
        QVERIFY(cv::PSNR(before, renderUserView(crossingExample(), 1, 400)) < 30);
        document.save(scratch / "here/scene.json");
        std::filesystem::rename(scratch / "here", scratch / "there");
        std::filesystem::remove_all(scratch / "elsewhere");
        const Scene moved = readProject(scratch / "there/scene.json");
        QVERIFY(isInside(moved.objects.back().modelFile, scratch / "there"));
        QVERIFY(cv::PSNR(before, renderUserView(moved, 1, 400)) > 50);
    }

    void undoRetracesAnyEdits() {
        Random random(4);
        Document document;
        document.reset(crowdedScene(3, 6, 6, 1));
        std::vector<Scene> history = {document.scene()};
        for (int step = 0; step < 120; ++step) {
            const std::vector<EntityId> ids = someIds(document.scene(), random);
            const int choice = random.below(4);
            if (choice == 0) document.remove(ids);
            if (choice == 1) document.add("Copy", duplicatesOf(document.scene(), ids));
            if (choice == 2)
                document.setSurroundings(
                    {{}, {}, {}, static_cast<Ground>(random.below(2)), true, random.chance(0.5) ? "city" : ""});
            const int gesture = document.newGesture();
            for (int nudge = 0; choice == 3 && nudge < 3; ++nudge) {
                std::vector<AnyEntity> entities = document.scene().copiesOf(ids);
                for (AnyEntity& entity : entities) entityOf(entity).moveBy({1, 0, 0});
                document.edit("Move", entities, gesture);
            }
            if (document.scene() != history.back()) history.push_back(document.scene());
            QVERIFY(sceneFromJson(JsonNode::parse(toText(sceneToJson(document.scene(), {})), "p"), {}) ==
                    document.scene());
        }
        QUndoStack& stack = document.undoStack();
        QCOMPARE(std::size_t(stack.count()), history.size() - 1);
        for (int jump = 0; jump < 40; ++jump) {
            stack.setIndex(random.below(stack.count() + 1));
            QVERIFY(document.scene() == history[stack.index()]);
            QCOMPARE(document.scene().copiesOf(document.selection()).size(), document.selection().size());
        }
    }
};

SIGHTLINE_TEST(ProjectTest)

}  // namespace sightline

#include "project_test.moc"
