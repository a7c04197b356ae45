#pragma once

namespace sightline {

const char* version();

}  // namespace sightline
