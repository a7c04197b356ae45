#include "study/design/design_file.h"

#include <QString>
#include <algorithm>

#include "core/files/json.h"
#include "study/design/wording.h"

namespace sightline::study {
namespace {

constexpr const char* designFormat = "sightline-study-design";
constexpr int designVersion = 2;

template <typename Item>
Json listToJson(std::vector<Item>& items) {
    Json list = Json::array();
    for (Item& item : items) list.push_back(toJson(item.describe()));
    return list;
}

/// Which settings an item has depends on those before them, so it is read until no new ones appear.
template <typename Item>
Item itemFromJson(const JsonNode& node) {
    Item item;
    const std::vector<std::string> given = node.keys();
    for (std::size_t known = 1; known <= item.describe().size(); ++known) {
        const Setting setting = item.describe()[known - 1];
        std::vector<std::string> others = given;
        std::erase(others, setting.key);
        readSettings(node, {setting}, others);
    }
    readSettings(node, item.describe());
    return item;
}

template <typename Item>
std::vector<Item> listFromJson(const JsonNode& root, const std::string& key, std::size_t limit) {
    std::vector<Item> items;
    if (!root.has(key)) return items;
    for (const JsonNode& node : root[key].items(limit)) items.push_back(itemFromJson<Item>(node));
    return items;
}

void anchorSettings(const SettingList& settings, const std::filesystem::path& base) {
    for (const Setting& setting : settings) {
        const std::string text = setting.text();
        if (std::ranges::count(setting.choices, text) > 0) continue;
        const auto builtIn = std::ranges::find(setting.choices, QString::fromStdString(text).toLower().toStdString());
        const bool mayBePath =
            setting.is<std::filesystem::path>() || (setting.acceptsOtherText && setting.key != "mechanism");
        if (builtIn != setting.choices.end()) {
            setting.setText(*builtIn);
        } else if (mayBePath && !text.empty()) {
            setting.setText(std::filesystem::absolute(base / text).lexically_normal());
        }
    }
}

}  // namespace

Json designToJson(Design design) {
    Json root = versionedJson(designFormat, designVersion);
    root.update(toJson(design.describe()));
    root["conditions"] = listToJson(design.conditions);
    root["excerpts"] = listToJson(design.excerpts);
    root["scales"] = listToJson(design.scales);
    root["questions"] = listToJson(design.questions);
    root["blocks"] = listToJson(design.blocks);
    root["wording"] = design.wording;
    return root;
}

Design designFromJson(const JsonNode& root) {
    const int version = root.requireFormat(designFormat, designVersion);
    Design design;
    readSettings(root, design.describe(),
                 {"format", "version", "conditions", "excerpts", "scales", "questions", "blocks", "wording"});
    design.conditions = listFromJson<Condition>(root, "conditions", maxConditions);
    design.excerpts = listFromJson<Excerpt>(root, "excerpts", maxExcerpts);
    design.scales = listFromJson<Scale>(root, "scales", maxScales);
    design.questions = listFromJson<Question>(root, "questions", maxQuestions);
    design.blocks = listFromJson<Block>(root, "blocks", maxBlocks);
    for (std::size_t i = 0; version == 1 && i < design.questions.size(); ++i) {
        // Version 1 took any number.
        if (!root["questions"].json()[i].contains("lowest")) design.questions[i].lowest.reset();
    }
    if (root.has("wording")) {
        for (const std::string& key : root["wording"].keys()) {
            if (std::ranges::count(phraseKeys(), key) == 0) root["wording"][key].fail("the window has no such phrase");
            design.wording[key] = root["wording"][key].text();
        }
    }
    return design;
}

bool isSameDesign(const Design& one, const Design& other) {
    return toText(designToJson(one)) == toText(designToJson(other));
}

Design readDesignFile(const std::filesystem::path& file) {
    Design design = designFromJson(JsonNode::read(file, megabyte));
    anchorPaths(design, file.parent_path());
    return design;
}

void anchorPaths(Design& design, const std::filesystem::path& base) {
    for (Condition& condition : design.conditions) anchorSettings(condition.describe(), base);
    for (Excerpt& excerpt : design.excerpts) anchorSettings(excerpt.describe(), base);
}

}  // namespace sightline::study
