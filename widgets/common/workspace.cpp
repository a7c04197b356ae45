#include "widgets/common/workspace.h"

#include "widgets/common/parts.h"

namespace sightline {

void Workspace::arrange(QWidget* controls, QWidget* content) {
    arrange(split(Qt::Horizontal, {{scrolling(controls), 290}, {content, 900}}, 1));
}

void Workspace::arrange(QWidget* content) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 0);
    layout->addWidget(content);
}

}  // namespace sightline
