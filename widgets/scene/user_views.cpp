#include "widgets/scene/user_views.h"

#include <QMenu>
#include <QScrollBar>

#include "scene/model/shapes.h"
#include "widgets/common/image_view.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/viewport/drawing.h"

namespace sightline {

UserViews::UserViews(LiveScene& live) : live_(live) {
    setWidgetResizable(true);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    asking_.setSingleShot(true);
    connect(&asking_, &QTimer::timeout, this, &UserViews::askForPictures);
    connect(horizontalScrollBar(), &QScrollBar::valueChanged, this, &UserViews::askForPictures);
    connect(horizontalScrollBar(), &QScrollBar::rangeChanged, &asking_, qOverload<>(&QTimer::start));
    connect(&live.document(), &Document::listsChanged, this, &UserViews::matchUsers);
    connect(&live, &LiveScene::measured, this, &UserViews::showFrame);
    matchUsers();
}

void UserViews::matchUsers() {
    const std::size_t users = live_.document().scene().users.size();
    if (widget() != nullptr && users == views_.size()) return;
    views_.clear();
    for (std::size_t user = 0; user < users; ++user) {
        ImageView* view = views_.emplace_back(new ImageView);
        view->setObjectName(QString("userView%1").arg(user + 1));
        view->setMinimumWidth(140);
        view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        connect(view, &ImageView::resized, &asking_, qOverload<>(&QTimer::start));
        connect(view, &ImageView::menuOpening, this, [this, user](QMenu* menu) {
            menu->addAction("Export as a large picture or a video…", this,
                            [this, user] { emit exportRequested(user); });
        });
    }
    setWidget(users > 0 ? row({views_.begin(), views_.end()})
                        : plainLabel("Add a user to see through their eyes.", TextRole::Hint));
    widget()->setAutoFillBackground(false);
}

void UserViews::askForPictures() {
    std::vector<int> widths;
    for (std::size_t user = 0; user < views_.size(); ++user) {
        const ImageView& view = *views_[user];
        const Camera field = live_.document().scene().users[user].camera(1000);
        const int width = QSize(field.width, field.height).scaled(view.size(), Qt::KeepAspectRatio).width();
        widths.push_back(view.visibleRegion().isEmpty() ? 0 : std::max(16, qRound(width * devicePixelRatio())));
    }
    live_.setPictureWidths(widths);
}

void UserViews::showFrame() {
    const LiveScene::Frame& frame = live_.frame();
    for (std::size_t user = 0; user < std::min(views_.size(), frame.views.size()); ++user) {
        ImageView& view = *views_[user];
        if (!frame.pictures[user].isNull()) view.setImage(frame.pictures[user]);
        view.setCaption(qString(frame.shown.users[user].name), toQColor(userColor(user)));
        int hidden = 0;
        forEachHazardInSight(frame.shown, frame.views[user], [&](const Entity&, const ObjectCover& seen) {
            hidden += seen.cover >= noticeableCover ? 1 : 0;
        });
        view.setNote(hidden == 0 ? "clear" : QString("%1 hidden").arg(hidden),
                     hidden == 0 ? themeColors().good : themeColors().danger);
    }
}

}  // namespace sightline
