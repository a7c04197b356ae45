#include "privacy/attack/attack.h"

#include <fmt/format.h>

#include "core/files/json.h"

namespace sightline {
namespace {

constexpr const char* noAcrossRate =
    "the rate across recordings cannot be had: it needs two recordings each of at least two people. The rate within "
    "a recording overstates how well someone is recognised next time";

void addRate(Json& json, const std::string& key, const std::optional<ProtocolResult>& result,
             Estimate ProtocolResult::*rate) {
    json[key] = result ? Json((*result.*rate).value) : Json();
    json[key + "_interval"] = result ? Json{(*result.*rate).low, (*result.*rate).high} : Json();
}

}  // namespace

Attack::Attack(const Dataset& training, const AttackSettings& settings)
    : training_(training),
      protocols_(settings.protocols),
      known_(makeCohort(training)),
      within_(known_, Protocol::Within, settings),
      across_(known_, Protocol::Across, settings) {}

AttackResult Attack::run(const Dataset& released, const Progress& progress) {
    const Cohort other = &released == &training_ ? Cohort() : makeCohortLike(released, known_);
    const Cohort& unknown = &released == &training_ ? known_ : other;
    AttackResult result{known_.people, known_.scenes, {}, {}, known_.notes};
    std::ranges::copy(other.notes, std::back_inserter(result.notes));
    const double acrossShare = protocols_ == ProtocolChoice::Both ? 0.5 : protocols_ == ProtocolChoice::Across ? 1 : 0;
    if (acrossShare > 0) {
        result.across = across_.test(unknown, progress.part(0, acrossShare));
        if (!result.across) result.notes.emplace_back(noAcrossRate);
    }
    if (acrossShare < 1) {
        result.within = within_.test(unknown, progress.part(acrossShare, 1));
        if (!result.within) {
            result.notes.push_back(fmt::format(
                "the rate within recordings cannot be had: it needs two people in one scene with {} complete rows each",
                6 * windowPoses));
        }
    }
    return result;
}

ProtocolResult headlineRate(const Dataset& released, const Progress& progress, AttackSettings settings) {
    settings.protocols = ProtocolChoice::Across;
    AttackResult result = Attack(released, settings).run(released, progress);
    if (!result.across) throw InputError(noAcrossRate);
    return std::move(*result.across);
}

Json toJson(const AttackResult& result) {
    Json json;
    addRate(json, "across", result.across, &ProtocolResult::window);
    addRate(json, "across_vote", result.across, &ProtocolResult::vote);
    const ProtocolResult* headline = result.headline();
    json["chance"] = headline != nullptr ? headline->chance : 1 / static_cast<double>(result.people.size());
    addRate(json, "within", result.within, &ProtocolResult::window);
    addRate(json, "within_vote", result.within, &ProtocolResult::vote);
    return json;
}

}  // namespace sightline
