#pragma once

#include "study/store/records.h"

// A study is one folder: study.sqlite, clips/ and results/. Each function here is one transaction, which is on the
// disk when it returns and changes nothing if it throws. Any thread or process may call them.
namespace sightline::study {

/// The folder of the study that `path`, a folder or a database, stands for. Empty if it is neither.
std::filesystem::path studyFolderOf(const std::filesystem::path& path);

/// Where exports go unless another place is named.
std::filesystem::path resultsFolder(const std::filesystem::path& folder);

/// Stores `study` under a new id. `folder` must be new or empty.
void createStudy(const std::filesystem::path& folder, const Study& study);
void createStudy(const std::filesystem::path& folder, const Design& design);

Study loadStudy(const std::filesystem::path& folder);
/// With only the participant that `code` names, or with none if it is empty.
Study loadStudyFor(const std::filesystem::path& folder, const std::string& code);

/// Whether anyone has taken part. The design and the clips then stay as they are.
bool isFrozen(const std::filesystem::path& folder);

inline constexpr const char* freezeWarning =
    "The first participant's consent freezes the design and the clips. To try the study first, use its preview.";

/// Keeps the clips that the new design still uses. Refused once the study is frozen.
void saveDesign(const std::filesystem::path& folder, const Design& design);

/// Notes a rendered clip, wherever the design uses its recipe. Refused once the study is frozen.
void saveClip(const std::filesystem::path& folder, const Clip& clip);

/// Adds a participant who has just consented to `shown`, in the first free seat of this copy.
Participant enrol(const std::filesystem::path& folder, const Study& shown, const Display& display = {});

/// `position` must be the participant's next. Giving the last answer again changes nothing, so a retry is safe.
void saveAnswer(const std::filesystem::path& folder, const std::string& code, int position, const Answer& answer);
void saveReplies(const std::filesystem::path& folder, const std::string& code, const Replies& replies);

inline constexpr const char* withdrawalReach =
    "The exports in the study's results folder are deleted too. Delete any other exports and backups yourself, and "
    "merge this folder into each copy to erase the participant there.";

/// Erases a participant from this copy, and from every copy that it is later merged into.
void withdraw(const std::filesystem::path& folder, const std::string& code);

/// A code as it is stored, from one that was typed: letter case, spaces and the dash do not matter.
std::string normalCode(const std::string& typed);

struct MergeResult {
    int added = 0;
    /// Known here already, but further on in the copy.
    int continued = 0;
    int erased = 0;
    /// Those who went on differently in both. They keep the answers that they have here.
    std::vector<std::string> conflicts;
};

std::string conflictWarning(const MergeResult& result);

/// Brings the participants and withdrawals of `copy` into `folder`. Merging again changes nothing.
MergeResult merge(const std::filesystem::path& folder, const std::filesystem::path& copy);

}  // namespace sightline::study
