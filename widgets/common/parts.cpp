#include "widgets/common/parts.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QRegularExpression>
#include <QScrollArea>
#include <QScrollBar>
#include <QSplitter>

#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace sightline {
namespace {

QWidget* laidOut(QBoxLayout::Direction direction, const QList<QWidget*>& parts, int grows) {
    auto* widget = new QWidget;
    auto* layout = new QBoxLayout(direction, widget);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(8);
    for (int i = 0; i < parts.size(); ++i) {
        if (parts[i] == nullptr) {
            layout->addStretch(1);
        } else {
            layout->addWidget(parts[i], i == grows ? 1 : 0);
        }
    }
    return widget;
}

class FittedScrollArea : public QScrollArea {
public:
    [[nodiscard]] QSize minimumSizeHint() const override {
        return {widget()->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width(), 60};
    }

    bool eventFilter(QObject* watched, QEvent* event) override {
        if (event->type() == QEvent::LayoutRequest) updateGeometry();
        return QScrollArea::eventFilter(watched, event);
    }
};

std::filesystem::path chosenIn(QFileDialog& dialog) {
    if (dialog.exec() != QDialog::Accepted) return {};
    return toPath(dialog.selectedFiles().value(0));
}

}  // namespace

QLabel* plainLabel(const QString& text, TextRole role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setProperty("role",
                       std::array{"body", "hint", "error", "heading", "title", "figure"}[static_cast<int>(role)]);
    label->setWordWrap(role == TextRole::Hint || role == TextRole::Error);
    return label;
}

QPushButton* button(const QString& text, const QString& icon, const QString& tooltip) {
    auto* made = new QPushButton(text);
    if (!icon.isEmpty()) made->setIcon(themedIcon(icon));
    if (!tooltip.isEmpty()) made->setToolTip(plainRichText(tooltip));
    return made;
}

QPushButton* primaryButton(const QString& text, const QString& icon, const QString& tooltip) {
    QPushButton* made = button(text, {}, tooltip);
    if (!icon.isEmpty()) made->setIcon(themedIcon(icon, true));
    made->setProperty("role", "primary");
    return made;
}

QWidget* row(const QList<QWidget*>& parts, int grows) {
    return laidOut(QBoxLayout::LeftToRight, parts, grows);
}

QWidget* column(const QList<QWidget*>& parts, int grows) {
    return laidOut(QBoxLayout::TopToBottom, parts, grows);
}

QWidget* split(Qt::Orientation orientation, const std::vector<std::pair<QWidget*, int>>& panes, int grows) {
    auto* splitter = new QSplitter(orientation);
    splitter->setHandleWidth(8);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const auto& [pane, size] : panes) {
        splitter->addWidget(pane);
        if (sizes.size() == grows) splitter->setStretchFactor(grows, 1);
        sizes << size;
    }
    splitter->setSizes(sizes);
    return splitter;
}

QFrame* card(const QString& title, QWidget* content) {
    auto* frame = new QFrame;
    frame->setProperty("role", "card");
    auto* layout = new QVBoxLayout(frame);
    layout->setContentsMargins(10, 8, 10, 10);
    layout->setSpacing(6);
    if (!title.isEmpty()) layout->addWidget(plainLabel(title, TextRole::Heading));
    layout->addWidget(content, 1);
    return frame;
}

QWidget* scrolling(QWidget* content) {
    auto* area = new FittedScrollArea;
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    area->setWidget(content);
    content->setAutoFillBackground(false);
    return area;
}

StatTile::StatTile(const QString& caption, const QString& tooltip)
    : value_(plainLabel("–", TextRole::Figure)), note_(plainLabel({}, TextRole::Hint)) {
    setProperty("role", "card");
    setObjectName(caption);
    if (!tooltip.isEmpty()) setToolTip(plainRichText(tooltip));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(12, 8, 12, 8);
    layout->setSpacing(0);
    for (QLabel* label : {plainLabel(caption, TextRole::Hint), value_, note_}) layout->addWidget(label);
    layout->addStretch();
    note_->hide();
}

void StatTile::setValue(const QString& value, const QString& note) {
    value_->setText(value);
    note_->setText(note);
    note_->setVisible(!note.isEmpty());
}

void showError(QWidget* parent, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::Warning, "Sightline", {}, QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setText(message);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

bool attempt(QWidget* parent, const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const std::exception& error) {
        showError(parent, error.what());
        return false;
    }
}

std::filesystem::path askOpenFile(QWidget* parent, const QString& title, const QString& filter) {
    QFileDialog dialog(parent, title, {}, filter);
    dialog.setFileMode(QFileDialog::ExistingFile);
    return chosenIn(dialog);
}

std::filesystem::path askFolder(QWidget* parent, const QString& title) {
    QFileDialog dialog(parent, title);
    dialog.setFileMode(QFileDialog::Directory);
    return chosenIn(dialog);
}

std::filesystem::path askSaveFile(QWidget* parent, const QString& title, const QString& filter, const QString& name) {
    QFileDialog dialog(parent, title, {}, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.selectFile(name);
    const auto followFilter = [&](const QString& chosen) {
        dialog.setDefaultSuffix(QRegularExpression(R"(\*\.([\w.]+))").match(chosen).captured(1));
    };
    followFilter(filter);
    QObject::connect(&dialog, &QFileDialog::filterSelected, followFilter);
    return chosenIn(dialog);
}

}  // namespace sightline
