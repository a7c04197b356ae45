#pragma once

#include <QScrollArea>

#include "widgets/scene/live_scene.h"

namespace sightline {

class ImageView;

/// Each user's live first-person view, in a row. Only those scrolled into sight are rendered.
class UserViews : public QScrollArea {
    Q_OBJECT

public:
    explicit UserViews(LiveScene& live);

signals:
    void exportRequested(std::size_t user);

private:
    void matchUsers();
    void askForPictures();
    void showFrame();

    LiveScene& live_;
    std::vector<ImageView*> views_;
    QTimer asking_;
};

}  // namespace sightline
