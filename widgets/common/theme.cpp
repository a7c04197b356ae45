#include "widgets/common/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSettings>
#include <QSvgRenderer>
#include <QToolTip>
#include <array>

namespace sightline {
namespace {

Theme activeTheme;

class TintedIcon : public QIconEngine {
public:
    TintedIcon(const QString& name, bool onAccent) : onAccent_(onAccent) {
        QFile file(":/icons/" + name + ".svg");
        if (file.open(QIODevice::ReadOnly)) svg_ = file.readAll();
    }

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(*this); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        const ThemeColors& colors = themeColors();
        const QColor ink = mode == QIcon::Disabled                ? colors.mutedText
                           : onAccent_ || mode == QIcon::Selected ? colors.onAccent
                           : state == QIcon::On                   ? colors.accent
                                                                  : colors.text;
        QSvgRenderer renderer(QByteArray(svg_).replace("#000", ink.name().toLatin1()));
        renderer.setAspectRatioMode(Qt::KeepAspectRatio);
        renderer.render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    TintedIcon(const TintedIcon&) = default;

    QByteArray svg_;
    bool onAccent_;
};

QPalette paletteOf(const ThemeColors& colors) {
    QPalette palette(colors.border, colors.window);
    const auto set = [&](std::initializer_list<QPalette::ColorRole> roles, const QColor& color) {
        for (const QPalette::ColorRole role : roles) palette.setColor(role, color);
    };
    set({QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}, colors.text);
    set({QPalette::Base, QPalette::Button}, colors.field);
    set({QPalette::AlternateBase, QPalette::ToolTipBase}, colors.card);
    set({QPalette::Highlight, QPalette::Link}, colors.accent);
    set({QPalette::HighlightedText}, colors.onAccent);
    set({QPalette::PlaceholderText}, colors.mutedText);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, colors.mutedText);
    }
    return palette;
}

QString styleSheetOf(const ThemeColors& colors, int fontPixels) {
    QFile file(":/studio.qss");
    if (!file.open(QIODevice::ReadOnly)) return {};
    QString sheet = QString::fromUtf8(file.readAll());
    const std::initializer_list<std::pair<const char*, QColor>> named = {
        {"@window", colors.window}, {"@card", colors.card},         {"@field", colors.field},
        {"@border", colors.border}, {"@text", colors.text},         {"@muted", colors.mutedText},
        {"@accent", colors.accent}, {"@onAccent", colors.onAccent}, {"@danger", colors.danger}};
    for (const auto& [name, color] : named) sheet.replace(name, color.name());
    const auto pixels = [&](double scale) { return QString("%1px").arg(qRound(fontPixels * scale)); };
    return sheet.replace("@body", pixels(1)).replace("@large", pixels(1.25)).replace("@huge", pixels(1.9));
}

}  // namespace

void applyTheme(const Theme& theme) {
    activeTheme = theme;
    static const bool styled = QApplication::setStyle("Fusion") != nullptr;
    Q_UNUSED(styled)
    QFont font("Inter");
    font.setPixelSize(theme.presentation ? 17 : 13);
    QApplication::setFont(font);
    QApplication::setPalette(paletteOf(themeColors()));
    QToolTip::setPalette(QApplication::palette());
    qApp->setStyleSheet(styleSheetOf(themeColors(), font.pixelSize()));
}

const Theme& currentTheme() {
    return activeTheme;
}

Theme storedTheme() {
    return {.dark = QSettings().value("dark", true).toBool()};
}

void storeTheme(const Theme& theme) {
    QSettings().setValue("dark", theme.dark);
}

const ThemeColors& themeColors(bool dark) {
    static const ThemeColors darkColors = {0x161a20, 0x20262e, 0x2b333d, 0x3d4753, 0xe8ecf1,
                                           0x9ba7b5, 0x56b4e9, 0x0b1620, 0x3fc79a, 0xff8a5c};
    static const ThemeColors lightColors = {0xeceff3, 0xffffff, 0xf5f7f9, 0xc9d0d9, 0x18202a,
                                            0x5b6776, 0x0069a8, 0xffffff, 0x00795a, 0xc2410c};
    return dark ? darkColors : lightColors;
}

QColor seriesColor(int index, bool dark) {
    constexpr std::array<QRgb, 8> onDark = {0x56b4e9, 0xe69f00, 0x2fbf93, 0xcc79a7,
                                            0xf0e442, 0xe8703a, 0x3d8fd1, 0xbbbbbb};
    constexpr std::array<QRgb, 8> onLight = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7,
                                             0x8c8000, 0xd55e00, 0x56b4e9, 0x444444};
    return (dark ? onDark : onLight)[index % onDark.size()];
}

QIcon themedIcon(const QString& name, bool onAccent) {
    return QIcon(new TintedIcon(name, onAccent));
}

}  // namespace sightline
