#include "widgets/common/workspace.h"

#include <QSplitter>

#include "widgets/common/parts.h"

namespace sightline {

void Workspace::arrange(QWidget* controls, QWidget* content) {
    auto* splitter = new QSplitter;
    splitter->setHandleWidth(6);
    splitter->addWidget(scrolling(controls));
    splitter->addWidget(content);
    splitter->setStretchFactor(1, 1);
    splitter->setCollapsible(1, false);
    splitter->setSizes({290, 900});
    arrange(splitter);
}

void Workspace::arrange(QWidget* content) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(8, 8, 8, 0);
    layout->addWidget(content);
}

}  // namespace sightline
