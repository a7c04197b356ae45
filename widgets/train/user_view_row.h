#pragma once

#include <QImage>
#include <QWidget>

#include "scene/model/scene.h"

namespace sightline {

class ImageView;

struct UserPicture {
    QString user;
    QImage image;
    /// The share of the hazards in view that is hidden.
    double cover = 0;
};

inline constexpr std::size_t maxUserPictures = 3;

/// For a worker thread: the views of the first few users of a still scene.
std::vector<UserPicture> pictureUsers(const Scene& scene, int width, bool smooth);

/// A row of users' views, each with how much it hides.
class UserViewRow : public QWidget {
    Q_OBJECT

public:
    UserViewRow();

    void setPictures(const std::vector<UserPicture>& pictures);
    [[nodiscard]] const std::vector<UserPicture>& pictures() const { return pictures_; }
    /// In pixels, for each of `users` pictures to fill its share of the row.
    [[nodiscard]] int pictureWidth(std::size_t users) const;

private:
    std::vector<ImageView*> views_;
    std::vector<UserPicture> pictures_;
};

}  // namespace sightline
