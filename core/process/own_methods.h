#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/base/progress.h"

// The user's own policies and defences. They are kept with the user's settings, and stored work holds only their names.
namespace sightline {

struct OwnMethod {
    /// An ONNX policy, a defence that is a program, or a folder of a defence's output.
    enum class Kind { Policy, Program, Folder };

    std::string name;
    Kind kind = Kind::Policy;
    /// A full path, or a shell command.
    std::string source;
    /// Where a program runs. Empty: the working folder.
    std::string folder = {};
};

/// In the order of `OwnMethod::Kind`.
inline const std::vector<std::string> ownMethodKinds = {"policy", "program", "folder"};

std::vector<OwnMethod> ownMethods();
/// The one of this name, or one that is spelled out as "program:COMMAND" or "folder:PATH".
std::optional<OwnMethod> findOwnMethod(const std::string& name);

/// Replaces one of the same name.
void addOwnMethod(const OwnMethod& method);
void removeOwnMethod(const std::string& name);

/// Says whether a program may run. It is called from worker threads. Without one, only added programs may.
using ProgramGate = std::function<bool(const OwnMethod& program, const Progress& progress)>;
ProgramGate setProgramGate(ProgramGate gate);

bool isAddedProgram(const OwnMethod& program);

/// Throws an InputError unless the gate lets it pass.
void requireAllowed(const OwnMethod& program, const Progress& progress);

}  // namespace sightline
