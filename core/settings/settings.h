#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/files/json_fwd.h"

namespace sightline {

/// One member of a settings record, declared once. Its form field, flag and JSON key all come from here, and its
/// default is the member's initialiser. It points into the record, which must outlive it and stay in place.
///
///     Setting("eye_height", &eyeHeight, "Eye height", "Above the floor.").in("m").between(0.5, 2.5)
struct Setting {
    /// An enum, as an index into `choices`.
    struct Enum {
        std::function<int()> get;
        std::function<void(int)> set;
    };
    /// An empty optional is null in JSON and "auto" as text. A list is comma-separated as text.
    using Target = std::variant<bool*, int*, std::int64_t*, std::uint64_t*, double*, std::optional<double>*,
                                std::optional<std::uint64_t>*, std::string*, std::filesystem::path*,
                                std::vector<double>*, std::vector<std::string>*, Enum>;

    /// `key` is snake_case; the flag has dashes instead. A bool has both --key and --no-key.
    Setting(std::string key, Target target, std::string label, std::string help);

    Setting&& in(std::string unitName) &&;
    Setting&& between(double lowest, double highest) &&;
    /// For an enum, its names in order. For text, or each item of a list, all that it may be.
    Setting&& oneOf(std::vector<std::string> names) &&;
    /// Offers `names` but accepts any text.
    Setting&& suggesting(std::vector<std::string> names) &&;
    /// On the command line it comes without a flag. A list takes all the remaining words.
    Setting&& positional() &&;
    /// The command line must give it.
    Setting&& required() &&;
    /// Forms fold it away at first.
    Setting&& advanced() &&;
    /// Text that may run to several lines.
    Setting&& multiline() &&;
    /// A path that names a folder.
    Setting&& folder() &&;

    [[nodiscard]] Json value() const;
    /// Throws an InputError that gives only the cause; the caller knows the place.
    void setValue(const Json& value) const;
    [[nodiscard]] std::string text() const;
    void setText(const std::string& text) const;
    [[nodiscard]] std::string flag() const;

    template <typename T>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<T*>(target);
    }

    std::string key;
    Target target;
    std::string label;
    std::string help;
    std::string unit;
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    std::vector<std::string> choices;
    bool acceptsOtherText = false;
    bool isPositional = false;
    bool isRequired = false;
    bool isAdvanced = false;
    bool isMultiline = false;
    bool isFolder = false;
};

/// What a record's `describe()` returns.
using SettingList = std::vector<Setting>;

template <typename E>
Setting::Enum enumTarget(E* value) {
    return {[value] { return static_cast<int>(*value); }, [value](int index) { *value = static_cast<E>(index); }};
}

SettingList operator+(SettingList first, const SettingList& second);

/// The settings with these keys, in this order.
SettingList only(const SettingList& settings, const std::vector<std::string>& keys);
SettingList without(SettingList settings, const std::vector<std::string>& keys);

Json toJson(const SettingList& settings);

/// A missing key keeps its value. A key that is neither a setting nor in `otherKeys` is refused as a likely typo.
void readSettings(const JsonNode& object, const SettingList& settings, const std::vector<std::string>& otherKeys = {});

/// The shell command that repeats `settings`, with only the flags that differ from `defaults`.
std::string commandLineFor(const std::string& command, const SettingList& settings, const SettingList& defaults);

}  // namespace sightline
