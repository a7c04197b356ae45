#include "widgets/privacy/privacy_commands.h"

namespace sightline {

std::string commandsFor(PrivacySetup setup, bool labelled) {
    const std::string start = setup.source.empty() ? "sightline synthesize --out synthetic && " : "";
    if (setup.source.empty()) setup.source = "synthetic";
    if (setup.out.empty()) setup.out = "released/";
    const SettingList input{Setting("input", &setup.source, "", "").positional()};
    const SettingList output{Setting("out", &setup.out, "", "").required()};
    PrivacySetup usual;
    const SettingList defence = setup.defence.describeRelevant();
    const SettingList defaults = usual.defence.describe() + usual.reading.describe();
    if (!labelled)
        return start + commandLineFor("disturb", input + output + defence + setup.reading.describeFormat(), defaults);
    return start +
           commandLineFor("audit",
                          input + without(defence, {"seed"}) + setup.auditing.describe() + setup.reading.describe(),
                          without(defaults, {"seed"}) + usual.auditing.describe()) +
           " && " +
           commandLineFor("release", input + output + defence + setup.releasing.describe() + setup.reading.describe(),
                          defaults + usual.releasing.describe());
}

}  // namespace sightline
