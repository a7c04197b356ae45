#pragma once

// All that differs between Embree 3 and 4.
#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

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

#if RTC_VERSION_MAJOR >= 4

inline void traceRay(RTCScene scene, RTCRayHit& ray) {
    rtcIntersect1(scene, &ray);
}

/// For rays that start together and run nearly alike. `active` holds −1 for each that takes part.
inline void traceCoherentRays(RTCScene scene, const int* active, RTCRayHit16& rays) {
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
    rtcIntersect16(active, scene, &rays, &arguments);
}

inline void traceShadowRays(RTCScene scene, const int* active, RTCRay16& rays) {
    rtcOccluded16(active, scene, &rays);
}

#else

inline void traceRay(RTCScene scene, RTCRayHit& ray) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcIntersect1(scene, &context, &ray);
}

inline void traceCoherentRays(RTCScene scene, const int* active, RTCRayHit16& rays) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
    rtcIntersect16(active, scene, &context, &rays);
}

inline void traceShadowRays(RTCScene scene, const int* active, RTCRay16& rays) {
    // Not marked as coherent: on processors with AVX-512, Debian's Embree 3.13 never returns from that search.
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtcOccluded16(active, scene, &context, &rays);
}

#endif

}  // namespace sightline
