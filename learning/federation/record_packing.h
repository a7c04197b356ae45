#pragma once

#include <span>

#include "core/cluster/packing.h"
#include "learning/federation/exchange_record.h"

namespace sightline {

/// As named columns, so that a field can come or go.
void putRecords(Packer& packer, std::span<const ExchangeRecord> records);
std::vector<ExchangeRecord> takeRecords(Unpacker& unpacker);

/// Checkpoints of version 1 hold rows of fifteen 32-bit words.
std::vector<ExchangeRecord> takeVersion1Records(Unpacker& unpacker);

}  // namespace sightline
