#include "privacy/release/pseudonyms.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <set>

namespace sightline {

std::string plainName(const std::string& name) {
    static const QRegularExpression others(R"([^\p{L}\p{N}]+)");
    return QString::fromStdString(name).replace(others, "-").toStdString();
}

ReleaseKey drawPseudonyms(const std::vector<RecordingSource>& sources, Noise& noise) {
    // All have as many digits, and most of the range stays free.
    std::uint64_t lowest = 100'000;
    while (lowest < sources.size()) lowest *= 10;
    std::map<std::string, std::string> pseudonyms;
    std::set<std::string> taken;
    std::map<std::string, std::set<std::string>> peopleOfSession;
    for (const RecordingSource& source : sources) {
        taken.insert(source.label.person);
        peopleOfSession[source.label.scene].insert(source.label.person);
    }
    const bool namesAreShared = SessionNumbers(sources).namesAreShared();
    std::map<std::string, int> numbered;
    std::set<std::string> names;
    ReleaseKey key;
    for (const RecordingSource& source : sources) {
        const auto& [person, scene] = source.label;
        std::string& pseudonym = pseudonyms[person];
        while (pseudonym.empty()) {
            const std::string drawn = std::to_string(lowest + noise.bits() % (9 * lowest));
            if (taken.insert(drawn).second) pseudonym = drawn;
        }
        const bool keepsName = namesAreShared && !scene.empty() && peopleOfSession[scene].size() > 1;
        std::string name = keepsName ? plainName(scene) + "_" + pseudonym : "";
        while (name.empty() || !names.insert(name).second)
            name = fmt::format("session{}_{}", ++numbered[person], pseudonym);
        key.push_back({name, pseudonym, source.name, source.label});
    }
    return key;
}

}  // namespace sightline
