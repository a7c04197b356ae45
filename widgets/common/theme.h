#pragma once

#include <QColor>
#include <QIcon>

namespace sightline {

struct Theme {
    bool dark = true;
    /// Large type, for a projector.
    bool presentation = false;
};

struct ThemeColors {
    QColor window;
    QColor card;
    QColor field;
    QColor border;
    QColor text;
    QColor mutedText;
    QColor accent;
    QColor onAccent;
    QColor good;
    QColor danger;
};

/// Every widget then gets QEvent::PaletteChange. One that paints itself reads `themeColors()` as it paints.
void applyTheme(const Theme& theme);
const Theme& currentTheme();
/// The user's choice, kept between runs.
Theme storedTheme();
void storeTheme(const Theme& theme);

const ThemeColors& themeColors(bool dark = currentTheme().dark);

/// Okabe and Ito's colour-blind-safe palette, ordered for contrast on the theme.
QColor seriesColor(int index, bool dark = currentTheme().dark);

/// resources/icons/<name>.svg, in the colour of the text around it.
QIcon themedIcon(const QString& name, bool onAccent = false);

}  // namespace sightline
