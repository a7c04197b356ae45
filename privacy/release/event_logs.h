#pragma once

#include "core/tables/csv_writer.h"
#include "privacy/defence/recording_set.h"

namespace sightline {

/// Finds the event logs of each recording: tables beside it whose names hold a chosen word. Where a folder has several
/// recordings, a log's name must also start with its recording's.
class EventLogs {
public:
    /// Throws an InputError if one of `names` is no log of any recording.
    EventLogs(const RecordingSet& set, const std::vector<std::string>& names);

    /// Each with the index of the name that chose it.
    [[nodiscard]] const std::vector<std::pair<std::size_t, std::filesystem::path>>& of(std::size_t source) const {
        return bySource_[source];
    }

private:
    std::vector<std::vector<std::pair<std::size_t, std::filesystem::path>>> bySource_;
};

/// How a released recording lies on its original's clock, and whose it is.
struct EventFrame {
    const ColumnMapping& mapping;
    /// In seconds.
    double start = 0;
    double seconds = 0;
    double rateHz = 0;
    std::string person;
    std::string pseudonym;
};

struct CarriedEvents {
    CsvWriter table;
    std::size_t rows = 0;
    std::vector<std::string> columns;
};

/// The events within the released time, each at its nearest tick. It keeps the `columns` or, if none are given, those
/// of words, since a number may be a true position or another clock. The person's name becomes the pseudonym.
CarriedEvents carryEvents(const std::filesystem::path& file, const EventFrame& frame,
                          const std::vector<std::string>& columns);

/// Text stays text, and a negative number is not taken for a formula.
void writeCell(CsvWriter& table, const std::string& cell);

}  // namespace sightline
