#pragma once

namespace sightline {

/// Metres from the eyes to the top of the head.
inline constexpr double crownAboveEyes = 0.11;

/// The median person of the NTHU recordings, standing.
inline constexpr double typicalEyeHeight = 1.58;

}  // namespace sightline
