#include "app/feature.h"
#include "study/methods/checked_method.h"

namespace sightline {
namespace {

Json listMethods(Invocation& invocation) {
    invocation.parse({});
    Json rows = Json::array();
    for (const OwnMethod& method : ownMethods()) {
        rows.push_back({{"name", method.name},
                        {"kind", ownMethodKinds[static_cast<int>(method.kind)]},
                        {"source", method.source}});
    }
    return {{"methods", rows}};
}

Json addMethod(Invocation& invocation) {
    MethodSettings settings;
    invocation.parse(settings.describe());
    addOwnMethod(checkedMethod(settings));
    return {{"added", settings.name}};
}

Json removeMethod(Invocation& invocation) {
    MethodSettings settings;
    invocation.parse(only(settings.describe(), {"name"}));
    removeOwnMethod(settings.name);
    return {{"removed", settings.name}};
}

}  // namespace

Feature methodsFeature() {
    return {{{"method add", "Add a policy or a defence of your own, beside the built-in ones", addMethod},
             {"method list", "List your own policies and defences", listMethods},
             {"method remove", "Forget one of them", removeMethod}},
            {}};
}

}  // namespace sightline
