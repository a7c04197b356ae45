#include "privacy/release/dataset_release.h"

#include <fmt/format.h>

#include "core/arithmetic/random.h"
#include "privacy/recording/synthetic_walker.h"
#include "privacy/release/release_key.h"
#include "tests/support/test.h"

namespace sightline {
namespace {

constexpr double clockStart = 5000;
constexpr double eventTime = 6;

/// PERSON/SESSION/Head.csv on an uneven clock that starts late, with a log of one event and a table of people.
void writeStudy(const std::filesystem::path& folder) {
    Random random(4);
    std::string people = "id,age,email\n";
    for (const std::string person : {"anna", "boris", "chidi"}) {
        people += fmt::format("{},{},{}@example.org\n", person, 20 + person.size(), person);
        for (const std::string session : {"morning", "evening"}) {
            std::string poses = "T,Headp_x,Headp_y,Headp_z,Headq_x,Headq_y,Headq_z,Headq_w\n";
            for (double time = 0; time < 15; time += random.uniform(0.01, 0.02))
                poses += fmt::format("{:.6f},{:.6f},1.6,0,0.1,0.2,0.01,0.9746\n", clockStart + time, time / 10);
            writeFileAtomically(folder / "raw" / person / session / "Head.csv", poses);
            writeFileAtomically(folder / "raw" / person / session / "Buttons.csv",
                                fmt::format("T,wall_time,x,button\n{},noon,1.5,early\n{},noon,1.5,=Hello {}\n",
                                            clockStart + 0.2, clockStart + eventTime, person));
        }
    }
    writeFileAtomically(folder / "people.csv", people);
}

ReleaseRequest requestFor(const std::filesystem::path& folder) {
    ReleaseRequest request{openLabelled(folder / "raw", {.mappingFile = {}, .names = "{person}/{scene}/Head"}),
                           {},
                           {},
                           {.quick = true},
                           folder / "out",
                           {"release"}};
    request.settings = {.events = {"buttons"}, .table = folder / "people.csv", .columns = {"Age"}};
    return request;
}

}  // namespace

class DatasetReleaseTest : public QObject {
    Q_OBJECT

private slots:
    void namesNobodyAndKeepsEventsInStep() {
        const test::Scratch scratch;
        writeStudy(scratch / "study");
        ReleaseRequest request = requestFor(scratch / "study");
        // Next to no noise, so that the head's place tells the time.
        request.defence.mechanism = "gaussian";
        request.defence.sigma = 0.001;
        const ReleaseReport report = releaseDataset(request);
        for (const auto& entry : std::filesystem::recursive_directory_iterator(request.out)) {
            const std::string all =
                entry.path().filename().string() + (entry.is_directory() ? "" : readFile(entry, megabyte));
            for (const char* secret : {"anna", "boris", "chidi", "example.org", "noon", "early"})
                QVERIFY2(all.find(secret) == std::string::npos, entry.path().c_str());
        }
        const ReleaseKey key = loadReleaseKey(scratch / "study/out-key.json");
        QCOMPARE(key.size(), 6);
        for (const KeyEntry& entry : key) {
            QCOMPARE(entry.released, entry.label.scene + "_" + entry.pseudonym);
            const Trajectory released = readRecording(request.out / (entry.released + ".csv")).trajectory;
            for (std::size_t i = 0; i < released.samples.size(); ++i)
                QCOMPARE_NEAR(released.samples[i].time, 0.02 * i, 1e-9);
            QVERIFY(entry.start >= 1 && entry.start + released.seconds() <= 14);
            const std::string events = readFile(request.out / "events" / (entry.released + "-buttons.csv"), megabyte);
            QVERIFY(events.starts_with("T,button") && events.find(",'=Hello " + entry.pseudonym) != std::string::npos);
            QCOMPARE_NEAR(poseAt(released, Head, std::stod(events.substr(events.find('\n'))))->position.x(),
                          eventTime / 10, 0.006);
            const std::string row = fmt::format("{},{}", entry.pseudonym, 20 + entry.label.person.size());
            QVERIFY(readFile(request.out / "people.csv", megabyte).find(row) != std::string::npos);
        }
        const Json manifest = JsonNode::read(request.out / manifestName).json();
        QCOMPARE(manifest["audit"]["released"]["strongest"].get<double>(), report.audited->strongest().rate.value);
        QCOMPARE_NEAR(manifest["cost"]["head_offset_m"], 0.001 * std::sqrt(8 / std::numbers::pi), 1e-4);
        QCOMPARE(defenceInManifest(request.out, {})->sigma, 0.001);
    }

    void replacesItsEarlierReleaseWithNewPseudonyms() {
        const test::Scratch scratch;
        writeStudy(scratch / "study");
        ReleaseRequest request = requestFor(scratch / "study");
        request.settings.audit = false;
        const ReleaseKey first = loadReleaseKey(releaseDataset(request).keyFile);
        const ReleaseKey second = loadReleaseKey(releaseDataset(request).keyFile);
        QVERIFY(first[0].pseudonym != second[0].pseudonym);
        QCOMPARE(openWithKey(request.out, second).sources.size(), 6);
        QVERIFY_REFUSED(openWithKey(request.out, first), "not in the key");
    }

    void numbersSessionsThatAreNamedByDate() {
        const test::Scratch scratch;
        Dataset dataset = syntheticPopulation(2, 2, 5);
        for (Recording& recording : dataset.recordings) recording.scene = "2026-03-" + recording.name;
        const ReleaseReport report =
            releaseDataset({recordingSetOf(dataset), {}, {.audit = false}, {}, scratch / "out", {"release"}});
        for (const KeyEntry& entry : loadReleaseKey(report.keyFile)) QVERIFY(entry.released.starts_with("session"));
    }

    void refusesBeforeItWritesAnything() {
        const test::Scratch scratch;
        writeStudy(scratch / "study");
        const auto releaseWith = [&](const std::function<void(ReleaseSettings&)>& change) {
            ReleaseRequest request = requestFor(scratch / "study");
            change(request.settings);
            releaseDataset(request);
        };
        QVERIFY_REFUSED(releaseWith([&](ReleaseSettings& own) { own.key = scratch / "study/out/key.json"; }),
                        "outside");
        QVERIFY_REFUSED(releaseWith([](ReleaseSettings& own) { own.events = {"gaze"}; }), "gaze");
        QVERIFY_REFUSED(releaseWith([](ReleaseSettings& own) { own.columns = {"id"}; }), "undo");
        QVERIFY_REFUSED(releaseWith([](ReleaseSettings& own) { own.columns = {"shoe"}; }), "shoe");
        QVERIFY_REFUSED(releaseWith([](ReleaseSettings& own) { own.trimSeconds = 20; }), "trim");
        QVERIFY(!exists(scratch / "study/out") && !exists(scratch / "study/out-key.json"));
    }
};

SIGHTLINE_TEST(DatasetReleaseTest)

}  // namespace sightline

#include "dataset_release_test.moc"
