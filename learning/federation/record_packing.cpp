#include "learning/federation/record_packing.h"

#include <algorithm>
#include <functional>

namespace sightline {
namespace {

struct RecordColumn {
    std::string name;
    std::function<double(const ExchangeRecord&)> get;
    std::function<void(ExchangeRecord&, double)> set;
};

template <typename Value>
RecordColumn recordColumn(const char* name, Value ExchangeRecord::*member) {
    return {name, [member](const ExchangeRecord& record) { return static_cast<double>(record.*member); },
            [member](ExchangeRecord& record, double value) {
                if constexpr (std::is_floating_point_v<Value>) {
                    record.*member = static_cast<Value>(value);
                } else {
                    const double most = std::is_enum_v<Value> ? static_cast<int>(Delivery::Rejected) : INT32_MAX;
                    if (!(value >= 0 && value <= most)) throw BadPacking();
                    record.*member = static_cast<Value>(static_cast<std::int32_t>(value));
                }
            }};
}

RecordColumn rewardTermColumn(std::size_t term) {
    return {"reward_term_" + std::to_string(term + 1),
            [term](const ExchangeRecord& record) { return record.rewardTerms.at(term); },
            [term](ExchangeRecord& record, double value) { record.rewardTerms.at(term) = static_cast<float>(value); }};
}

/// New columns go at the end: the first fifteen are also the words of version 1.
const std::vector<RecordColumn> recordColumns = {recordColumn("exchange", &ExchangeRecord::exchange),
                                                 recordColumn("device", &ExchangeRecord::device),
                                                 recordColumn("delivery", &ExchangeRecord::delivery),
                                                 recordColumn("steps", &ExchangeRecord::steps),
                                                 recordColumn("reward", &ExchangeRecord::reward),
                                                 rewardTermColumn(0),
                                                 rewardTermColumn(1),
                                                 rewardTermColumn(2),
                                                 rewardTermColumn(3),
                                                 rewardTermColumn(4),
                                                 recordColumn("policy_loss", &ExchangeRecord::policyLoss),
                                                 recordColumn("value_loss", &ExchangeRecord::valueLoss),
                                                 recordColumn("kl", &ExchangeRecord::kl),
                                                 recordColumn("clip_fraction", &ExchangeRecord::clipFraction),
                                                 recordColumn("entropy", &ExchangeRecord::entropy),
                                                 recordColumn("held_out_cover", &ExchangeRecord::heldOutCover),
                                                 recordColumn("held_out_kept", &ExchangeRecord::heldOutKept)};

}  // namespace

void putRecords(Packer& packer, std::span<const ExchangeRecord> records) {
    packer.putNumber(recordColumns.size());
    std::vector<double> values(records.size());
    for (const RecordColumn& column : recordColumns) {
        std::ranges::transform(records, values.begin(), column.get);
        packer.put(column.name).put(values);
    }
}

std::vector<ExchangeRecord> takeRecords(Unpacker& unpacker) {
    std::vector<ExchangeRecord> records;
    const std::uint64_t columns = unpacker.takeNumber();
    for (std::uint64_t index = 0; index < columns; ++index) {
        const auto column = std::ranges::find(recordColumns, unpacker.take<std::string>(), &RecordColumn::name);
        const auto values = unpacker.take<std::vector<double>>();
        if (index == 0) records.resize(values.size());
        unpacker.require(values.size() == records.size());
        if (column == recordColumns.end()) continue;
        for (std::size_t row = 0; row < records.size(); ++row) column->set(records[row], values[row]);
    }
    return records;
}

std::vector<ExchangeRecord> takeVersion1Records(Unpacker& unpacker) {
    constexpr std::size_t rowWords = 15;
    constexpr std::size_t leadingIntegers = 4;
    const auto words = unpacker.take<std::vector<std::int32_t>>();
    unpacker.require(words.size() % rowWords == 0);
    std::vector<ExchangeRecord> records(words.size() / rowWords);
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::size_t column = index % rowWords;
        const double real = std::bit_cast<float>(words[index]);
        recordColumns[column].set(records[index / rowWords], column < leadingIntegers ? words[index] : real);
    }
    return records;
}

}  // namespace sightline
