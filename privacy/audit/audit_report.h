#pragma once

#include "core/figure/figure.h"
#include "privacy/audit/audit.h"

namespace sightline {

/// An audit under the name that it is shown by, such as "raw" or "ar, epsilon 6".
struct NamedAudit {
    std::string name;
    AuditResult result;
};

/// The strongest attacker's measures, and a row for each attacker. It names no person and no file.
Json toJson(const AuditResult& result);

/// With the keys of the `audit` command. `released` may be null.
Json auditJson(const AuditResult& raw, const AuditResult* released);

/// A row for each audit and attacker.
CsvWriter attackerTable(const std::vector<NamedAudit>& audits);
/// Each window's scores, for every attacker. The audit must have kept them.
CsvWriter windowTable(const AuditResult& result);
/// A booktabs table with a row for each attacker, and the rate and equal error rate of each audit.
std::string latexTable(const std::vector<NamedAudit>& audits);

/// These show each audit's strongest attacker.
Figure defencesFigure(const std::vector<NamedAudit>& audits);
Figure rocFigure(const std::vector<NamedAudit>& audits);
Figure secondsWatchedFigure(const std::vector<NamedAudit>& audits);

Figure attackersFigure(const AuditResult& result);
/// The strongest attacker's answers. With many people, those of the first sixty.
Figure confusionFigure(const AuditResult& result);

/// Writes attackers.csv, attackers.tex and each audit's windows-N.csv, and returns the figures to save beside them.
std::vector<std::pair<std::string, Figure>> writeAuditTables(const std::filesystem::path& folder,
                                                             const std::vector<NamedAudit>& audits);

}  // namespace sightline
