#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "study/design/design_file.h"
#include "study/store/rows.h"
#include "study/store/store.h"

namespace sightline::study {
namespace {

struct Contents {
    Study study;
    std::set<std::string> withdrawn;
};

Contents readContents(Database& database) {
    Contents contents = {readHeader(database), {}};
    contents.study.participants = readParticipants(database, contents.study.design);
    for (QSqlQuery row = database.run("SELECT code_hash FROM withdrawn"); database.step(row);) {
        contents.withdrawn.insert(textOf(row.value(0)));
    }
    return contents;
}

/// Whether `later` is what `earlier` could have grown into.
bool grewInto(const Participant& earlier, const Participant& later) {
    return earlier.seat == later.seat && earlier.answers.size() <= later.answers.size() &&
           std::equal(earlier.answers.begin(), earlier.answers.end(), later.answers.begin()) &&
           std::ranges::includes(later.replies, earlier.replies);
}

void requireSameStudy(const Study& ours, const Study& theirs, const std::filesystem::path& copy) {
    if (ours.id != theirs.id) {
        throw InputError(copy, "is another study; only copies of one study's folder can be merged");
    }
    if (!isSameDesign(ours.design, theirs.design)) {
        throw InputError(copy, "its design differs: one of the two was edited after the folder was copied");
    }
    for (std::size_t i = 0; i < ours.clips.size(); ++i) {
        const std::string& digest = theirs.clips[i].digest;
        if (!digest.empty() && !ours.clips[i].digest.empty() && digest != ours.clips[i].digest) {
            throw InputError(copy, "its participants saw other clips; render once, and then copy the folder");
        }
    }
}

}  // namespace

std::string conflictWarning(const MergeResult& result) {
    return fmt::format(
        "{} went on differently in the two copies. The answers here were kept, and the copy has its own.",
        fmt::join(result.conflicts, ", "));
}

MergeResult merge(const std::filesystem::path& folder, const std::filesystem::path& copy) {
    const Contents theirs = [&] {
        Database source(databaseFile(copy), Database::Access::Read);
        return readContents(source);
    }();
    Database database(databaseFile(folder), Database::Access::Write);
    Contents ours = readContents(database);
    requireSameStudy(ours.study, theirs.study, copy);
    for (int i = 0; i < std::ssize(ours.study.clips); ++i) {
        if (ours.study.clips[i].recipe.empty()) writeClip(database, i, theirs.study.clips[i]);
    }

    for (const std::string& hash : theirs.withdrawn) {
        if (ours.withdrawn.insert(hash).second) database.run("INSERT INTO withdrawn VALUES (?)", {sqlText(hash)});
    }
    MergeResult result;
    std::map<std::string, const Participant*> known;
    for (const Participant& participant : ours.study.participants) {
        known[participant.code] = &participant;
        if (!ours.withdrawn.contains(codeHash(participant.code))) continue;
        database.run("DELETE FROM participants WHERE code = ?", {sqlText(participant.code)});
        ++result.erased;
    }
    for (const Participant& incoming : theirs.study.participants) {
        if (ours.withdrawn.contains(codeHash(incoming.code))) continue;
        const Participant* here = known[incoming.code];
        if (here == nullptr) {
            writeParticipant(database, incoming);
            ++result.added;
        } else if (grewInto(incoming, *here)) {
            continue;
        } else if (grewInto(*here, incoming)) {
            const qlonglong row = participantRow(database, incoming.code);
            const int done = static_cast<int>(here->answers.size());
            writeAnswers(database, row, done, {incoming.answers.begin() + done, incoming.answers.end()});
            writeReplies(database, row, incoming.replies);
            ++result.continued;
        } else {
            result.conflicts.push_back(incoming.code);
        }
    }
    if (result.erased > 0) {
        commitErasure(database);
    } else {
        database.commit();
    }
    return result;
}

}  // namespace sightline::study
