#pragma once

#include <vector>

#include "privacy/recording/column_mapping.h"

namespace sightline {

/// The layouts that are recognised by their headers.
const std::vector<ColumnMapping>& knownLayouts();

/// The privacy paper's layout, in which new recordings are saved.
ColumnMapping nthuLayout();

/// TUM's layout by column number, since its specification makes the header optional.
ColumnMapping headerlessTumLayout();

}  // namespace sightline
