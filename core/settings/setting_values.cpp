// How a Setting's value turns into and out of JSON and text.
#include <fmt/format.h>

#include <QString>
#include <QStringList>
#include <charconv>
#include <cmath>

#include "core/base/error.h"
#include "core/files/json.h"
#include "core/settings/settings.h"

namespace sightline {
namespace {

template <typename T>
constexpr bool isOptional = false;
template <typename T>
constexpr bool isOptional<std::optional<T>> = true;
template <typename T>
constexpr bool isList = false;
template <typename T>
constexpr bool isList<std::vector<T>> = true;

[[noreturn]] void refuse(const std::string& expected, const Json& found) {
    throw InputError(fmt::format("expected {}, found {}", expected, toText(found).substr(0, 80)));
}

std::size_t choiceIndex(const Setting& setting, const Json& value) {
    const QString name = QString::fromStdString(value.is_string() ? value.get<std::string>() : "");
    for (std::size_t i = 0; i < setting.choices.size(); ++i) {
        if (name.compare(QString::fromStdString(setting.choices[i]), Qt::CaseInsensitive) == 0) return i;
    }
    refuse(fmt::format("one of {}", fmt::join(setting.choices, ", ")), value);
}

template <typename T>
T checkedNumber(const Setting& setting, const Json& value) {
    const double min = std::max(setting.min, static_cast<double>(std::numeric_limits<T>::lowest()));
    const double max = std::min(setting.max, static_cast<double>(std::numeric_limits<T>::max()));
    const double number = value.is_number() ? value.get<double>() : std::nan("");
    // Beyond 2^53 a number written with a point or an exponent no longer names one integer.
    const bool exact = !std::is_integral_v<T> || value.is_number_integer() ||
                       (number == std::floor(number) && std::abs(number) < 0x1p53);
    if (exact && number >= min && number <= max) return value.get<T>();
    std::string expected = std::is_integral_v<T> ? "a whole number" : "a number";
    if (min > -1e300) expected += fmt::format(" from {:.10g}", min);
    if (max < 1e18) expected += fmt::format(" to {:.10g}", max);
    refuse(setting.unit.empty() ? expected : expected + " " + setting.unit, value);
}

template <typename T>
T checked(const Setting& setting, const Json& value) {
    if constexpr (isOptional<T>) {
        return value.is_null() ? T() : T(checked<typename T::value_type>(setting, value));
    } else if constexpr (isList<T>) {
        if (!value.is_array()) refuse("a list", value);
        T items;
        for (const Json& item : value) items.push_back(checked<typename T::value_type>(setting, item));
        return items;
    } else if constexpr (std::is_same_v<T, bool>) {
        if (!value.is_boolean()) refuse("true or false", value);
        return value.get<bool>();
    } else if constexpr (std::is_arithmetic_v<T>) {
        return checkedNumber<T>(setting, value);
    } else {
        if (!setting.choices.empty() && !setting.acceptsOtherText) return setting.choices[choiceIndex(setting, value)];
        if (!value.is_string()) refuse("text", value);
        return value.get<std::string>();
    }
}

template <typename T>
bool parsesAs(const std::string& text, T& number) {
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, number);
    return result.ec == std::errc() && result.ptr == end;
}

/// Text that is not of the type stays text, for `checked` to refuse.
template <typename T>
Json parsed(const std::string& text) {
    if constexpr (isOptional<T>) {
        return text.empty() || text == "auto" ? Json() : parsed<typename T::value_type>(text);
    } else if constexpr (isList<T>) {
        Json items = Json::array();
        for (const QString& item : QString::fromStdString(text).split(',', Qt::SkipEmptyParts)) {
            items.push_back(parsed<typename T::value_type>(item.trimmed().toStdString()));
        }
        return items;
    } else if constexpr (std::is_same_v<T, bool>) {
        return text == "true" || text == "false" ? Json(text == "true") : Json(text);
    } else if constexpr (std::is_arithmetic_v<T>) {
        if (T exact{}; parsesAs(text, exact) && std::isfinite(static_cast<double>(exact))) return exact;
        if (double real = 0; parsesAs(text, real) && std::isfinite(real)) return real;
        return text;
    } else {
        return text;
    }
}

std::string plainText(const Json& value) {
    if (value.is_null()) return "auto";
    if (value.is_string()) return value.get<std::string>();
    if (value.is_number_float()) return fmt::format("{}", value.get<double>());
    if (!value.is_array()) return value.dump();
    std::vector<std::string> items;
    for (const Json& item : value) items.push_back(plainText(item));
    return fmt::format("{}", fmt::join(items, ","));
}

template <typename... Handlers>
struct Overloaded : Handlers... {
    using Handlers::operator()...;
};
template <typename... Handlers>
Overloaded(Handlers...) -> Overloaded<Handlers...>;

}  // namespace

Json Setting::value() const {
    return std::visit(Overloaded{[&](const Enum& member) { return Json(choices.at(member.get())); },
                                 [](std::filesystem::path* member) { return Json(member->string()); },
                                 []<typename T>(std::optional<T>* member) { return *member ? Json(**member) : Json(); },
                                 [](auto* member) { return Json(*member); }},
                      target);
}

void Setting::setValue(const Json& value) const {
    std::visit(Overloaded{[&](const Enum& member) { member.set(static_cast<int>(choiceIndex(*this, value))); },
                          [&]<typename T>(T* member) { *member = checked<T>(*this, value); }},
               target);
}

std::string Setting::text() const {
    return plainText(value());
}

void Setting::setText(const std::string& text) const {
    setValue(std::visit(
        Overloaded{[&](const Enum&) { return Json(text); }, [&]<typename T>(T*) { return parsed<T>(text); }}, target));
}

}  // namespace sightline
