#pragma once

#include <QImage>

#include "widgets/viewport/drawing.h"

namespace sightline {

/// Draws models with Qt3D, off screen and only when asked. The viewport is then an ordinary widget that can be painted
/// over, scaled and exported, and an idle window costs nothing.
class ModelRenderer {
public:
    struct View {
        Camera camera;
        /// What the camera orbits. Haze and the near plane are measured from it.
        Eigen::Vector3d focus;
        QColor background;
        /// Multisampling, which costs three times as much in software.
        bool smooth = false;
    };

    /// The one that all viewports share. Null if this display has no OpenGL 3.3.
    static std::shared_ptr<ModelRenderer> shared();

    virtual ~ModelRenderer() = default;
    virtual QImage render(const std::vector<DrawnModel>& models, const View& view) = 0;
};

}  // namespace sightline
