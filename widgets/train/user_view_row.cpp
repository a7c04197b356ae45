#include "widgets/train/user_view_row.h"

#include <QHBoxLayout>

#include "core/pictures/image_file.h"
#include "scene/visibility/occlusion.h"
#include "scene/visibility/user_picture.h"
#include "widgets/common/image_view.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace sightline {

std::vector<UserPicture> pictureUsers(const Scene& scene, int width, bool smooth) {
    const std::vector<ViewOcclusion> views = measureOcclusion(scene);
    std::vector<UserPicture> pictures;
    for (std::size_t user = 0; user < std::min(scene.users.size(), maxUserPictures); ++user) {
        const cv::Mat3b picture = renderUserView(scene, user, width, {.markHidden = true, .smoothing = smooth ? 2 : 1});
        pictures.push_back({qString(scene.users[user].name), toQImage(picture), hazardCover(scene, views[user])});
    }
    return pictures;
}

UserViewRow::UserViewRow() {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    for (std::size_t index = 0; index < maxUserPictures; ++index) {
        layout->addWidget(views_.emplace_back(new ImageView), 1);
        views_.back()->setVisible(index == 0);
    }
}

void UserViewRow::setPictures(const std::vector<UserPicture>& pictures) {
    pictures_ = pictures;
    for (std::size_t index = 0; index < views_.size(); ++index) {
        views_[index]->setVisible(index < pictures.size());
        if (index >= pictures.size()) continue;
        const UserPicture& picture = pictures[index];
        const long percent = std::lround(100 * picture.cover);
        views_[index]->setImage(picture.image);
        views_[index]->setCaption(picture.user);
        views_[index]->setNote(picture.cover == 0 ? tr("clear")
                               : percent == 0     ? tr("<1% hidden")
                                                  : tr("%1% hidden").arg(percent),
                               picture.cover == 0 ? themeColors().good : themeColors().danger);
    }
}

int UserViewRow::pictureWidth(std::size_t users) const {
    const double share =
        static_cast<double>(width()) / static_cast<double>(std::clamp<std::size_t>(users, 1, maxUserPictures));
    return std::clamp(static_cast<int>(std::min(share, 1.8 * height()) * devicePixelRatio()), 160, 800);
}

}  // namespace sightline
