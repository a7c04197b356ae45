#include <sys/stat.h>

#include <QProcess>
#include <map>

#include "core/output/output_folder.h"
#include "tests/support/test.h"

namespace sightline {

class OutputRuleTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::string>;
    using Files = std::map<std::string, std::string>;
    std::unique_ptr<test::Scratch> scratch_;

    [[nodiscard]] std::string at(const char* name) const { return *scratch_ / name; }
    static int exitOf(const Words& words) { return test::runSightline(words).exitCode; }

    [[nodiscard]] Files filesIn(const char* folder = "") const {
        Files files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(at(folder))) {
            const std::string name = entry.path().lexically_relative(at(folder));
            files[name] = entry.is_regular_file() ? readFile(entry.path(), 64 * megabyte) : "";
        }
        return files;
    }

private slots:
    void init() {
        scratch_ = std::make_unique<test::Scratch>();
        QCOMPARE(exitOf({"synthesize", "--out", at("made"), "--people", "3", "--sessions", "2", "--seconds", "2"}), 0);
        QCOMPARE(exitOf({"export-episode", "--scenario", "navigation", "--out", at("made.json")}), 0);
        // Copies are the user's own.
        createFolder(at("data"));
        for (const char* copy : {"raw", "raw2", "data/new"}) std::filesystem::copy(at("made"), at(copy));
        std::filesystem::copy(at("made.json"), at("p.json"));
    }

    void usersFilesNeedOverwriteAndInputsAreNeverReplaced() {
        const std::vector<Words> others = {{"disturb", at("raw"), "--out", at("raw2")},
                                           {"disturb", at("raw/Synthetic1_0.csv"), "--out", at("raw2")},
                                           {"disturb", at("raw"), "--out", at("made")},
                                           {"synthesize", "--seconds", "1", "--out", at("data/new")},
                                           {"calibrate", at("raw"), "--floor", "0", "--out", at("p.json")},
                                           {"occlusion", "--out", at("raw/Synthetic1_1.csv")}};
        const std::vector<Words> inputs = {{"disturb", at("data/new"), "--out", at("data")},
                                           {"disturb", at("raw"), "--out", at("raw/below")},
                                           {"disturb", at("raw/Synthetic1_0.csv"), "--out", at("raw")},
                                           {"export-episode", "--scenario", at("p.json"), "--out", at("p.json")},
                                           {"export-episode", "--scenario", at("made.json"), "--out", at("made.json")}};
        const Files before = filesIn();
        for (const Words& words : others)
            QVERIFY2(test::runSightline(words).err.find("--overwrite") != std::string::npos, words[1].c_str());
        for (Words words : inputs) {
            words.emplace_back("--overwrite");
            QVERIFY2(test::runSightline(words).err.find("never overwritten") != std::string::npos, words[1].c_str());
        }
        QVERIFY(filesIn() == before);
        for (Words words : others) {
            words.emplace_back("--overwrite");
            QCOMPARE(exitOf(words), 0);
        }
        QVERIFY(filesIn()["p.json"] != before.at("p.json"));
    }

    void ownOutputIsReplacedUntilSomeoneEditsIt() {
        const Words words = {"export-episode", "--out", at("made.json")};
        QCOMPARE(exitOf(words), 0);
        QFile file(at("made.json").c_str());
        QVERIFY(file.open(QIODevice::Append) && file.write("\n") == 1 && file.flush());
        QCOMPARE(exitOf(words), 2);
    }

    void aRerunLeavesNobodyBehind() {
        const Words words = {"disturb", at("raw"), "--out", at("released")};
        QCOMPARE(exitOf(words), 0);
        std::filesystem::remove(at("raw/Synthetic1_2.csv"));
        QCOMPARE(exitOf(words), 0);
        QCOMPARE(filesIn("released").size(), 5);

        writeFileAtomically(at("released/notes.md"), "mine");
        std::filesystem::remove(at("raw/Synthetic2_2.csv"));
        QCOMPARE(exitOf(words), 0);
        QCOMPARE(filesIn("released").size(), 5);
        QCOMPARE(filesIn("released")["notes.md"], "mine");
    }

    void aFolderThatIsNotCommittedChangesNothing() {
        const Files before = filesIn();
        for (const char* name : {"made", "new"}) {
            const OutputFolder folder(at(name), {"synthesize"}, OutputFolder::Kind::Recordings);
            writeFileAtomically(folder.file("Synthetic1_0.csv"), "half");
        }
        QVERIFY(filesIn() == before);
    }

    void aPipeIsWrittenTo() {
        QCOMPARE(mkfifo(at("pipe.csv").c_str(), 0600), 0);
        QProcess reader;
        reader.start("cat", {at("pipe.csv").c_str()});
        QCOMPARE(exitOf({"occlusion", "--out", at("pipe.csv")}), 0);
        QVERIFY(reader.waitForFinished() && reader.readAll().contains("cover"));
        QVERIFY(std::filesystem::is_fifo(at("pipe.csv")));
    }

    void aFullDiskIsNamed() { QVERIFY_REFUSED(writeFileAtomically("/dev/full", "a few bytes"), "No space left"); }
};

SIGHTLINE_TEST(OutputRuleTest)

}  // namespace sightline

#include "output_rule_test.moc"
