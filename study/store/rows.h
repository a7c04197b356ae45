#pragma once

#include "study/store/database.h"
#include "study/store/records.h"

// How records map to the tables. Only the store's own files use this.
namespace sightline::study {

std::filesystem::path databaseFile(const std::filesystem::path& folder);

/// Without participants.
Study readHeader(Database& database);
/// Does nothing for a clip that is not rendered.
void writeClip(Database& database, int index, const Clip& clip);
void writeRendered(Database& database, const Clip& clip);

/// All of them in the order of joining, or only the one with `code`.
std::vector<Participant> readParticipants(Database& database, const Design& design, const std::string& code = {});

/// The row of the participant with this code. Throws if there is none.
qlonglong participantRow(Database& database, const std::string& code);
void writeParticipant(Database& database, const Participant& participant);
void writeAnswers(Database& database, qlonglong row, int firstPosition, const std::vector<Answer>& answers);
void writeReplies(Database& database, qlonglong row, const Replies& replies);

/// Tells this folder on this machine from its copies.
int placeOf(const std::filesystem::path& folder);

/// All that is kept of someone who withdrew, so that merging an older copy cannot bring them back.
std::string codeHash(const std::string& code);

/// Commits, and leaves no trace of deleted rows in the file or in the folder's exports.
void commitErasure(Database& database);

}  // namespace sightline::study
