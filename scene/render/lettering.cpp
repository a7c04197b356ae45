#include "scene/render/lettering.h"

#include <pango/pangocairo.h>

#include <memory>
#include <mutex>

namespace sightline {
namespace {

template <typename Value, typename Release>
std::unique_ptr<Value, Release> owned(Value* value, Release release) {
    return {value, release};
}

}  // namespace

cv::Mat1b lettering(const std::string& text, int pixelSize, int width) {
    // One map for all threads loads each font once.
    static std::mutex mutex;
    const std::lock_guard lock(mutex);
    static PangoFontMap* fonts = pango_cairo_font_map_new();
    const auto context = owned(pango_font_map_create_context(fonts), g_object_unref);
    const auto layout = owned(pango_layout_new(context.get()), g_object_unref);
    const auto font = owned(pango_font_description_from_string("Inter, Sans Bold"), pango_font_description_free);
    pango_font_description_set_absolute_size(font.get(), pixelSize * PANGO_SCALE);
    pango_layout_set_font_description(layout.get(), font.get());
    pango_layout_set_width(layout.get(), width * PANGO_SCALE);
    pango_layout_set_alignment(layout.get(), PANGO_ALIGN_CENTER);
    pango_layout_set_text(layout.get(), owned(g_utf8_make_valid(text.c_str(), -1), g_free).get(), -1);

    PangoRectangle extent;
    pango_layout_get_pixel_extents(layout.get(), nullptr, &extent);
    constexpr int longestSide = 8192;
    const cv::Size size(std::clamp(extent.width, 1, longestSide), std::clamp(extent.height, 1, longestSide));
    cv::Mat1b cover = cv::Mat1b::zeros(size.height, cairo_format_stride_for_width(CAIRO_FORMAT_A8, size.width));
    const auto surface =
        owned(cairo_image_surface_create_for_data(cover.data, CAIRO_FORMAT_A8, size.width, size.height, cover.cols),
              cairo_surface_destroy);
    const auto painter = owned(cairo_create(surface.get()), cairo_destroy);
    cairo_move_to(painter.get(), -extent.x, -extent.y);
    pango_cairo_show_layout(painter.get(), layout.get());
    cairo_surface_flush(surface.get());
    return cover.colRange(0, size.width);
}

void stamp(cv::Mat area, const cv::Mat1b& cover, const cv::Vec3b& ink) {
    const cv::Point corner((area.cols - cover.cols) / 2, (area.rows - cover.rows) / 2);
    const cv::Rect both = cv::Rect(corner, cover.size()) & cv::Rect({}, area.size());
    for (int y = both.y; y < both.br().y; ++y) {
        for (int x = both.x; x < both.br().x; ++x) {
            const int share = cover(y - corner.y, x - corner.x);
            std::uint8_t* pixel = area.ptr(y, x);
            for (int channel = 0; channel < 3; ++channel)
                pixel[channel] += (ink[channel] - pixel[channel]) * share / 255;
        }
    }
}

}  // namespace sightline
