#include "core/settings/settings.h"

#include "tests/support/test.h"

namespace sightline {
namespace {

enum class Mode { Quick, Paper };

struct Record {
    std::filesystem::path file;
    Mode mode = Mode::Quick;
    int steps = 10;
    double height = 1.5;
    bool guard = true;
    std::optional<std::uint64_t> seed;
    std::vector<double> strengths;

    SettingList describe() {
        return {Setting("file", &file, "", "").positional(),
                Setting("mode", enumTarget(&mode), "", "").oneOf({"quick", "paper"}),
                Setting("steps", &steps, "", "").between(1, 1e6),
                Setting("eye_height", &height, "", "").in("m").between(0, 3),
                Setting("guard", &guard, "", ""),
                Setting("seed", &seed, "", ""),
                Setting("strengths", &strengths, "", "").between(0, 10)};
    }
};

void set(Record& record, const std::string& key, const std::string& text) {
    only(record.describe(), {key})[0].setText(text);
}

}  // namespace

class SettingsTest : public QObject {
    Q_OBJECT

private slots:
    void readsText() {
        Record record;
        set(record, "mode", "Paper");
        set(record, "steps", "5e5");
        set(record, "seed", "18446744073709551615");
        set(record, "strengths", "0.5, 2");
        QCOMPARE(record.mode, Mode::Paper);
        QCOMPARE(record.steps, 500'000);
        QCOMPARE(record.seed.value(), UINT64_MAX);
        QCOMPARE(record.strengths, (std::vector{0.5, 2.0}));
    }

    void refusesBadTextAndKeepsTheValue() {
        Record record;
        for (const char* text : {"nan", "inf", "3.1", "-1", "1,5", "", "1x"}) {
            QVERIFY_REFUSED(set(record, "eye_height", text), "a number from 0 to 3 m");
        }
        QVERIFY_REFUSED(set(record, "steps", "2.5"), "whole number");
        QVERIFY_REFUSED(set(record, "seed", "-1"), "whole number");
        QVERIFY_REFUSED(set(record, "seed", "18446744073709551616"), "whole number");
        QVERIFY_REFUSED(set(record, "mode", "slow"), "one of quick, paper");
        Record untouched;
        QVERIFY(toJson(record.describe()) == toJson(untouched.describe()));
    }

    void survivesJson() {
        Record saved{"a b.csv", Mode::Paper, 7, 0.1 + 0.2, false, UINT64_MAX, {1, 2}};
        Record opened;
        readSettings(JsonNode::parse(toText(toJson(saved.describe())), "x.json"), opened.describe());
        QVERIFY(toJson(opened.describe()) == toJson(saved.describe()));
    }

    void namesFileAndPlace() {
        Record record;
        const auto read = [&](const std::string& text) {
            readSettings(JsonNode::parse(text, "x.json")["run"], record.describe());
        };
        QVERIFY_REFUSED(read(R"({"run": {"steps": 0}})"), "x.json: run.steps: expected a whole number from 1");
        QVERIFY_REFUSED(read(R"({"run": {"stpes": 1}})"), "unknown key \"stpes\"");
        QVERIFY_REFUSED(read("{\n\"run\": ]"), "line 2");
        QVERIFY_REFUSED(read(std::string(100'000, '[') + std::string(100'000, ']')), "nested deeper");
    }

    void writesACommandThatTheShellReadsBack() {
        Record record;
        Record defaults;
        record.file = "it's $HOME.csv";
        record.height = 2;
        record.guard = false;
        QCOMPARE(commandLineFor("run", record.describe(), defaults.describe()),
                 std::string(R"(sightline run 'it'\''s $HOME.csv' --eye-height 2 --no-guard)"));
    }
};

SIGHTLINE_TEST(SettingsTest)

}  // namespace sightline

#include "settings_test.moc"
