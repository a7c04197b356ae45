#pragma once

#include <QCoreApplication>
#include <filesystem>

// The user's settings note which studies have a session under way, so that the studio can offer one after a crash.
// They hold no participant's code.
namespace sightline::study {

void noteSessionOpen(const std::filesystem::path& folder, qint64 process = QCoreApplication::applicationPid());
void noteSessionOver(const std::filesystem::path& folder);

/// A study whose session's process has died. Empty if there is none.
std::filesystem::path interruptedStudy();

}  // namespace sightline::study
