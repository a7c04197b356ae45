#pragma once

#include <QCoreApplication>
#include <memory>

namespace sightline {

enum class Display { None, Offscreen, Screen };

/// The application object that a command needs. With no screen to open, it says so and exits 2.
std::unique_ptr<QCoreApplication> startQt(Display display, char** argv);

}  // namespace sightline
