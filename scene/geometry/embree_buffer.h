#pragma once

#include <embree3/rtcore.h>

#include <algorithm>
#include <span>
#include <vector>

namespace sightline {

/// Gives `geometry` its own copy of `items`. A failure is left in the device's error.
template <typename Item>
void setEmbreeBuffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format, const std::vector<Item>& items) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(Item), items.size());
    if (buffer != nullptr) std::ranges::copy(std::as_bytes(std::span(items)), static_cast<std::byte*>(buffer));
}

}  // namespace sightline
