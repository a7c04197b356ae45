#include "core/settings/settings.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/base/error.h"
#include "core/files/json.h"

namespace sightline {
namespace {

bool listed(const std::vector<std::string>& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

std::string shellWord(const std::string& word) {
    const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || std::strchr("-_./,:=+@", c) != nullptr; };
    if (!word.empty() && std::ranges::all_of(word, plain)) return word;
    std::string quoted = "'";
    for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
}

std::string positionalWords(const Setting& setting) {
    const Json value = setting.value();
    std::string words;
    for (const Json& item : value.is_array() ? value : Json::array({setting.text()})) {
        const std::string word = item.is_string() ? item.get<std::string>() : item.dump();
        if (!word.empty()) words += " " + shellWord(word);
    }
    return words;
}

}  // namespace

Setting::Setting(std::string key, Target target, std::string label, std::string help)
    : key(std::move(key)), target(std::move(target)), label(std::move(label)), help(std::move(help)) {}

Setting&& Setting::in(std::string unitName) && {
    unit = std::move(unitName);
    return std::move(*this);
}

Setting&& Setting::between(double lowest, double highest) && {
    min = lowest;
    max = highest;
    return std::move(*this);
}

Setting&& Setting::oneOf(std::vector<std::string> names) && {
    choices = std::move(names);
    return std::move(*this);
}

Setting&& Setting::suggesting(std::vector<std::string> names) && {
    acceptsOtherText = true;
    return std::move(*this).oneOf(std::move(names));
}

Setting&& Setting::positional() && {
    isPositional = true;
    return std::move(*this);
}

Setting&& Setting::required() && {
    isRequired = true;
    return std::move(*this);
}

Setting&& Setting::advanced() && {
    isAdvanced = true;
    return std::move(*this);
}

Setting&& Setting::multiline() && {
    isMultiline = true;
    return std::move(*this);
}

Setting&& Setting::folder() && {
    isFolder = true;
    return std::move(*this);
}

std::string Setting::flag() const {
    std::string name = key;
    std::ranges::replace(name, '_', '-');
    return name;
}

SettingList operator+(SettingList first, const SettingList& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

SettingList only(const SettingList& settings, const std::vector<std::string>& keys) {
    SettingList chosen;
    for (const std::string& key : keys) {
        chosen.push_back(settings.at(std::ranges::find(settings, key, &Setting::key) - settings.begin()));
    }
    return chosen;
}

SettingList without(SettingList settings, const std::vector<std::string>& keys) {
    std::erase_if(settings, [&](const Setting& setting) { return listed(keys, setting.key); });
    return settings;
}

Json toJson(const SettingList& settings) {
    Json object = Json::object();
    for (const Setting& setting : settings) object[setting.key] = setting.value();
    return object;
}

void readSettings(const JsonNode& object, const SettingList& settings, const std::vector<std::string>& otherKeys) {
    for (const std::string& key : object.keys()) {
        if (listed(otherKeys, key)) continue;
        const auto setting = std::ranges::find(settings, key, &Setting::key);
        if (setting == settings.end()) {
            std::vector<std::string> known = otherKeys;
            for (const Setting& each : settings) known.push_back(each.key);
            object.fail(fmt::format("unknown key \"{}\"; the keys here are {}", key, fmt::join(known, ", ")));
        }
        try {
            setting->setValue(object.json().at(key));
        } catch (const InputError& error) {
            object[key].fail(error.what());
        }
    }
}

std::string commandLineFor(const std::string& command, const SettingList& settings, const SettingList& defaults) {
    const Json usual = toJson(defaults);
    std::string words;
    std::string flags;
    for (const Setting& setting : settings) {
        if (setting.isPositional) {
            words += positionalWords(setting);
        } else if (setting.isRequired || usual.value(setting.key, Json()) != setting.value()) {
            flags += setting.is<bool>() ? (setting.value() == true ? " --" : " --no-") + setting.flag()
                                        : " --" + setting.flag() + " " + shellWord(setting.text());
        }
    }
    return "sightline " + command + words + flags;
}

}  // namespace sightline
