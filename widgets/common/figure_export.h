#pragma once

#include <filesystem>

#include "core/figure/figure.h"

namespace sightline {

/// The bytes of a ".pdf", ".svg" or ".png" file, on white whatever the theme, or of its data as ".csv".
/// All but CSV need a QApplication, on whose thread they must run: a command sets `Command::draws`.
std::string encodeFigure(const Figure& figure, const std::string& extension);

/// Atomic. The extension chooses the format.
void saveFigure(const Figure& figure, const std::filesystem::path& file);

/// Writes `stem` with each of the four extensions.
void saveFigureInAllFormats(const Figure& figure, const std::filesystem::path& stem);

}  // namespace sightline
