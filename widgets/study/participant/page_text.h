#pragma once

#include <QLabel>

namespace sightline::study {

/// Plain text that wraps, within a word if it must. `style` names a rule of the window's style sheet. Text of the style
/// "point" is centred, and shrinks before it breaks a word.
QLabel* pageText(const QString& text, const char* style = "text");

}  // namespace sightline::study
