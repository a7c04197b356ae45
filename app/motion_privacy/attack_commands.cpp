#include "app/motion_privacy/motion_commands.h"
#include "privacy/attack/height_inference.h"
#include "privacy/attack/heights_table.h"
#include "privacy/audit/strongest_attack.h"

namespace sightline {
namespace {

Json detailsJson(const std::vector<std::string>& people, const ProtocolResult& result) {
    Json confusion = Json::array();
    for (const auto& row : result.confusion.rowwise()) confusion.push_back(std::vector<int>(row.begin(), row.end()));
    Json importance = Json::array();
    for (const auto& [feature, share] : result.importance)
        importance.push_back({{"feature", feature}, {"share", share}});
    return {{"person_names", people}, {"confusion", confusion}, {"importance", importance}};
}

}  // namespace

Dataset readForAttack(const Invocation& invocation, const std::filesystem::path& folder, const ReadSettings& reading,
                      const Progress& progress) {
    Dataset dataset = readLabelledDataset(folder, reading, progress);
    warnOfAll(invocation, dataset.notes);
    return dataset;
}

Json runAttack(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path rawFolder;
    const std::string strongest = "strongest";
    AttackSettings settings{.attacker = strongest};
    SettingList attacking = settings.describe();
    Setting& attacker = *std::ranges::find(attacking, "attacker", &Setting::key);
    attacker.choices.insert(attacker.choices.begin(), strongest);
    attacker.help = "strongest tries every one, and gives each rate at its highest. forest is the paper's.";
    ReadSettings reading;
    invocation.parse(
        SettingList{
            Setting("dir", &folder, "Folder", "Recordings of several people.").positional().required(),
            Setting("train_on", &rawFolder, "Train on", "Raw recordings, for an attacker who never retrains.")} +
        attacking + reading.describe());
    const Progress& progress = invocation.progress();
    const bool oblivious = !rawFolder.empty();
    const Dataset released = readForAttack(invocation, folder, reading, progress.part(0, 0.1));
    const Dataset raw = oblivious ? readForAttack(invocation, rawFolder, reading, progress.part(0.1, 0.2)) : Dataset();
    const Dataset& training = oblivious ? raw : released;
    const auto [result, name] =
        settings.attacker == strongest
            ? bestAttack(training, released, settings, progress.part(0.2, 1))
            : BestAttack{Attack(training, settings).run(released, progress.part(0.2, 1)), settings.attacker};
    warnOfAll(invocation, result.notes);
    if (oblivious)
        invocation.warn("an attacker who never retrains flatters a defence. Use audit for the headline rate");

    Json json = toJson(result);
    json.update({{"attacker", name},
                 {"training", oblivious ? "oblivious" : "adaptive"},
                 {"people", result.people.size()},
                 {"found", describePeople(released)},
                 {"scenes", result.scenes}});
    if (settings.details && result.headline() != nullptr) json.update(detailsJson(result.people, *result.headline()));
    return json;
}

Json runInferHeight(Invocation& invocation) {
    std::filesystem::path folder;
    std::filesystem::path heightsFile;
    AttackSettings settings;
    ReadSettings reading;
    invocation.parse(
        SettingList{Setting("dir", &folder, "Folder", "Recordings of several people.").positional().required(),
                    Setting("heights", &heightsFile, "Heights", "A table of each person's id and height.").required()} +
        without(settings.describe(), {"protocol", "details"}) + reading.describe());
    const std::map<std::string, double> heights = readHeights(heightsFile);
    const Dataset released = readForAttack(invocation, folder, reading, invocation.progress().part(0, 0.2));
    return toJson(inferHeights(released, heights, settings, invocation.progress().part(0.2, 1)));
}

}  // namespace sightline
