#include "core/process/own_methods.h"

#include <fmt/format.h>

#include <QRegularExpression>
#include <QStandardPaths>
#include <mutex>

#include "core/base/error.h"
#include "core/files/json.h"
#include "core/settings/settings.h"

namespace sightline {
namespace {

constexpr const char* methodsFormat = "sightline-methods";

std::mutex gateMutex;
ProgramGate programGate;

std::filesystem::path methodsFile() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation).toStdString() +
           "/Sightline/methods.json";
}

SettingList fieldsOf(OwnMethod& method) {
    return {Setting("name", &method.name, "", ""),
            Setting("kind", enumTarget(&method.kind), "", "").oneOf(ownMethodKinds),
            Setting("source", &method.source, "", ""), Setting("folder", &method.folder, "", "")};
}

void saveMethods(std::vector<OwnMethod> methods) {
    Json json = versionedJson(methodsFormat, 1);
    json["methods"] = Json::array();
    for (OwnMethod& method : methods) json["methods"].push_back(toJson(fieldsOf(method)));
    writeJsonFile(methodsFile(), json);
}

}  // namespace

std::vector<OwnMethod> ownMethods() {
    std::vector<OwnMethod> methods;
    if (std::error_code ignored; !exists(methodsFile(), ignored)) return methods;
    const JsonNode root = JsonNode::read(methodsFile(), megabyte);
    root.requireFormat(methodsFormat, 1);
    for (const JsonNode& item : root["methods"].items(1000)) readSettings(item, fieldsOf(methods.emplace_back()));
    return methods;
}

std::optional<OwnMethod> findOwnMethod(const std::string& name) {
    for (const OwnMethod::Kind kind : {OwnMethod::Kind::Program, OwnMethod::Kind::Folder}) {
        const std::string prefix = ownMethodKinds[static_cast<int>(kind)] + ":";
        if (name.starts_with(prefix)) return OwnMethod{name, kind, name.substr(prefix.size())};
    }
    const std::vector<OwnMethod> methods = ownMethods();
    const auto found = std::ranges::find(methods, name, &OwnMethod::name);
    return found == methods.end() ? std::nullopt : std::optional(*found);
}

void addOwnMethod(const OwnMethod& method) {
    // Names go into lists with commas between, and into the names of figures' files.
    static const QRegularExpression plain(R"(^\w[\w -]{0,39}\z)", QRegularExpression::UseUnicodePropertiesOption);
    if (!QString::fromStdString(method.name).contains(plain)) {
        throw InputError(
            fmt::format("\"{}\" will not do as a name: use up to 40 letters, digits, spaces and dashes", method.name));
    }
    std::vector<OwnMethod> methods = ownMethods();
    std::erase_if(methods, [&](const OwnMethod& each) { return each.name == method.name; });
    methods.push_back(method);
    saveMethods(methods);
}

void removeOwnMethod(const std::string& name) {
    std::vector<OwnMethod> methods = ownMethods();
    if (std::erase_if(methods, [&](const OwnMethod& each) { return each.name == name; }) == 0) {
        throw InputError(fmt::format("you have no method called \"{}\"", name));
    }
    saveMethods(methods);
}

ProgramGate setProgramGate(ProgramGate gate) {
    const std::lock_guard lock(gateMutex);
    return std::exchange(programGate, std::move(gate));
}

bool isAddedProgram(const OwnMethod& program) {
    return std::ranges::any_of(ownMethods(), [&](const OwnMethod& each) {
        return each.kind == OwnMethod::Kind::Program && each.source == program.source;
    });
}

void requireAllowed(const OwnMethod& program, const Progress& progress) {
    std::unique_lock lock(gateMutex);
    const ProgramGate gate = programGate;
    lock.unlock();
    if (gate ? gate(program, progress) : isAddedProgram(program)) return;
    throw InputError(
        fmt::format("this would run the program \"{}\", which you have not allowed. If you trust it, add it as a "
                    "method of your own",
                    program.source));
}

}  // namespace sightline
