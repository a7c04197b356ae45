#pragma once

#include <nlohmann/json_fwd.hpp>

namespace sightline {

using Json = nlohmann::ordered_json;
class JsonNode;

}  // namespace sightline
