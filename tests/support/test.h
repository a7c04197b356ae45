#pragma once

#include <QTemporaryDir>
#include <QTest>
#include <functional>

#include "core/files/json.h"
#include "tests/support/locations.h"

/// Ends a *_test.cpp, before its .moc include. Run it with `tests_<library> <file's stem> [Qt Test arguments]`.
#define SIGHTLINE_TEST(Suite) \
    static const bool registered##Suite = ::sightline::test::registerSuite(__FILE__, [] { return new (Suite); });

/// The first line of a test that needs `path` below the outside data. CTest lists it apart, as skipped if that is
/// absent.
#define REQUIRE_SHARED_DATA(path) \
    if (const std::string reason = ::sightline::test::reasonToSkip(path); !reason.empty()) QSKIP(reason.c_str())

#define QCOMPARE_NEAR(actual, expected, tolerance)                                                                    \
    do {                                                                                                              \
        const double actualValue = (actual);                                                                          \
        const double expectedValue = (expected);                                                                      \
        QVERIFY2(std::abs(actualValue - expectedValue) <= (tolerance),                                                \
                 qPrintable(                                                                                          \
                     QString(#actual " is %1, not %2").arg(actualValue, 0, 'g', 10).arg(expectedValue, 0, 'g', 10))); \
    } while (false)

/// `statement` throws an InputError whose message contains `fragment`.
#define QVERIFY_REFUSED(statement, fragment)                                          \
    do {                                                                              \
        const std::string refusal = ::sightline::test::refusalOf([&] { statement; }); \
        QVERIFY2(!refusal.empty() && refusal.find(fragment) != std::string::npos,     \
                 refusal.empty() ? "it was accepted" : refusal.c_str());              \
    } while (false)

namespace sightline::test {

bool registerSuite(const char* file, std::function<QObject*()> create);

std::string reasonToSkip(const std::filesystem::path& neededData);

/// The message of the InputError that `work` throws, or nothing.
std::string refusalOf(const std::function<void()>& work);

/// A folder that is removed with all it holds.
class Scratch {
public:
    [[nodiscard]] std::filesystem::path path() const { return folder_.path().toStdString(); }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path() / name; }

private:
    QTemporaryDir folder_;
};

struct CommandResult {
    int exitCode = 0;
    std::string out;
    std::string err;

    /// Throws, with standard error's text, if the command failed.
    [[nodiscard]] Json json() const;
};

/// Runs the real executable with no display.
CommandResult runSightline(const std::vector<std::string>& arguments, const std::string& input = {});

}  // namespace sightline::test
