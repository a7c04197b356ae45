#pragma once

#include "privacy/attack/person_table.h"
#include "privacy/audit/audit.h"

namespace sightline {

/// How well one column of a table is told from the motion of people whom the attacker has never met.
struct AttributeResult {
    std::string name;
    int people = 0;
    /// A number is judged by the mean size of the error, and a category by the mean of its classes' shares named.
    bool isNumber = false;
    double score = 0;
    /// The same with no motion to go by.
    double blind = 0;
};

/// One for each column that varies among at least eight of the audited people. Throws if the table has fewer of them.
std::vector<AttributeResult> inferAttributes(const AuditResult& audited, const PersonTable& table,
                                             const Progress& progress = {});

Json toJson(const std::vector<AttributeResult>& attributes);

}  // namespace sightline
