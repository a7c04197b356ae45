#include "study/store/store.h"

#include <fmt/format.h>

#include <QDate>
#include <QRandomGenerator>
#include <QUuid>
#include <algorithm>

#include "core/base/error.h"
#include "core/files/json.h"
#include "study/clips/recipe.h"
#include "study/design/design_file.h"
#include "study/design/questionnaire.h"
#include "study/store/rows.h"

namespace sightline::study {
namespace {

/// Eight of Crockford's base-32 digits: 39 bits, so that copies need not agree on codes beforehand. The first is a
/// letter, so that no spreadsheet takes a code for a number.
std::string drawCode() {
    constexpr std::string_view digits = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    std::string code;
    for (int i = 0; i < 8; ++i) code += digits[QRandomGenerator::system()->bounded(i == 0 ? 10 : 0, 32)];
    return normalCode(code);
}

bool hasParticipants(Database& database) {
    return database.value("SELECT EXISTS (SELECT 1 FROM participants)").toBool();
}

void requireUnfrozen(Database& database) {
    if (hasParticipants(database)) {
        throw InputError(database.file().parent_path(),
                         "the design is frozen, because answers exist; duplicate the study to change it");
    }
}

/// The text to store, having made sure that it reads back.
QVariant storedDesign(const Design& design, const std::filesystem::path& folder) {
    const std::string text = toText(designToJson(design));
    designFromJson(JsonNode::parse(text, folder));
    return sqlText(text);
}

void listClips(Database& database, const Design& design) {
    database.run("DELETE FROM clips");
    for (int index = 0; index < design.clipCount(); ++index) {
        database.run("INSERT INTO clips VALUES (?, ?)", {index, sqlText(recipeOf(design, index))});
    }
}

}  // namespace

Trial nextTrial(const Design& design, const std::vector<Trial>& order, const std::vector<Answer>& answers) {
    const Trial& planned = order.at(answers.size());
    if (design.method != Method::Staircase) return planned;
    std::vector<bool> right;
    for (const Answer& answer : answers) {
        if (answer.counts()) right.push_back(answer.preferred(design.chosen) == 0);
    }
    return onStaircase(planned, design, right);
}

bool hasFinished(const Participant& participant, const Design& design) {
    if (design.isImported()) return true;
    return static_cast<int>(participant.answers.size()) == design.practiceTrials + trialCount(design) &&
           participant.replies.size() == allQuestions(design).size();
}

std::filesystem::path studyFolderOf(const std::filesystem::path& path) {
    const std::filesystem::path whole = std::filesystem::absolute(path);
    const std::filesystem::path folder = whole == databaseFile(whole.parent_path()) ? whole.parent_path() : whole;
    std::error_code ignored;
    return std::filesystem::is_regular_file(databaseFile(folder), ignored) ? folder : "";
}

std::filesystem::path resultsFolder(const std::filesystem::path& folder) {
    return folder / "results";
}

std::string normalCode(const std::string& typed) {
    QString code = QString::fromStdString(typed).simplified().toUpper().remove(' ').remove('-');
    code.replace('O', '0').replace('I', '1').replace('L', '1');
    return code.size() == 8 ? code.insert(4, '-').toStdString() : typed;
}

void createStudy(const std::filesystem::path& folder, const Study& study) {
    const QVariant design = storedDesign(study.design, folder);
    createFolder(folder);
    const std::filesystem::path draft = databaseFile(folder) += ".draft";
    const std::filesystem::path draftJournal = draft.string() + "-journal";
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
        if (entry.path() != draft && entry.path() != draftJournal) {
            throw InputError(folder, "is not empty; a new study needs a folder of its own");
        }
    }
    // Built under another name, so that an interrupted attempt does not look like a study.
    std::filesystem::remove(draft);
    std::filesystem::remove(draftJournal);
    {
        Database database(draft, Database::Access::Create);
        database.run("INSERT INTO study VALUES (?, ?, ?, ?)",
                     {QUuid::createUuid().toString(QUuid::WithoutBraces), study.simulated, placeOf(folder), design});
        for (int i = 0; i < std::ssize(study.clips); ++i) writeClip(database, i, study.clips[i]);
        for (const Participant& participant : study.participants) writeParticipant(database, participant);
        database.commit();
    }
    std::filesystem::rename(draft, databaseFile(folder));
}

void createStudy(const std::filesystem::path& folder, const Design& design) {
    Study study;
    study.design = design;
    createStudy(folder, study);
}

Study loadStudy(const std::filesystem::path& folder) {
    Database database(databaseFile(folder), Database::Access::Read);
    Study study = readHeader(database);
    study.participants = readParticipants(database, study.design);
    return study;
}

Study loadStudyFor(const std::filesystem::path& folder, const std::string& code) {
    Database database(databaseFile(folder), Database::Access::Read);
    Study study = readHeader(database);
    if (!code.empty()) study.participants = readParticipants(database, study.design, code);
    return study;
}

bool isFrozen(const std::filesystem::path& folder) {
    Database database(databaseFile(folder), Database::Access::Read);
    return hasParticipants(database);
}

void saveDesign(const std::filesystem::path& folder, const Design& design) {
    Database database(databaseFile(folder), Database::Access::Write);
    requireUnfrozen(database);
    database.run("UPDATE study SET design = ?", {storedDesign(design, folder)});
    listClips(database, design);
    database.commit();
}

void saveClip(const std::filesystem::path& folder, const Clip& clip) {
    Database database(databaseFile(folder), Database::Access::Write);
    requireUnfrozen(database);
    writeRendered(database, clip);
    listClips(database, readHeader(database).design);
    database.commit();
}

Participant enrol(const std::filesystem::path& folder, const Study& shown, const Display& display) {
    Database database(databaseFile(folder), Database::Access::Write);
    if (!isSameDesign(readHeader(database).design, shown.design)) {
        throw InputError(folder, "the design was changed meanwhile; start the session again");
    }
    requireRunnable(shown.design, folder);
    Participant participant;
    participant.code = drawCode();
    participant.display = display;
    participant.consentDate = QDate::currentDate().toString(Qt::ISODate).toStdString();
    const int place = placeOf(folder);
    participant.seat.station = place == database.value("SELECT home FROM study").toInt() ? 0 : place;
    // The seat of someone who withdrew is given out again, which keeps the orders balanced.
    QSqlQuery taken = database.run("SELECT DISTINCT seat FROM participants WHERE station = ? ORDER BY seat",
                                   {participant.seat.station});
    while (database.step(taken) && taken.value(0).toInt() == participant.seat.number) ++participant.seat.number;
    taken.finish();
    writeParticipant(database, participant);
    database.commit();
    return participant;
}

void saveAnswer(const std::filesystem::path& folder, const std::string& code, int position, const Answer& answer) {
    Database database(databaseFile(folder), Database::Access::Write);
    const Design design = readHeader(database).design;
    const std::vector<Answer> answers = readParticipants(database, design, code).at(0).answers;
    const int next = static_cast<int>(answers.size());
    if (position >= 0 && position == next - 1 && answers.back() == answer) return;
    if (position != next) {
        throw InputError(folder, fmt::format("{} is at trial {}, not {}; is the session open in another window?", code,
                                             next + 1, position + 1));
    }
    writeAnswers(database, participantRow(database, code), position, {answer});
    // A row that could not be read back would lock everyone out of the study.
    readParticipants(database, design, code);
    database.commit();
}

void saveReplies(const std::filesystem::path& folder, const std::string& code, const Replies& replies) {
    Database database(databaseFile(folder), Database::Access::Write);
    writeReplies(database, participantRow(database, code), replies);
    database.commit();
}

void withdraw(const std::filesystem::path& folder, const std::string& code) {
    Database database(databaseFile(folder), Database::Access::Write);
    const QVariant known = database.value("SELECT 1 FROM withdrawn WHERE code_hash IN (?, ?)",
                                          {sqlText(codeHash(code)), sqlText(codeHash(normalCode(code)))});
    // Withdrawing twice is allowed, and finishes an erasure that was interrupted.
    if (known.isNull() || database.value("SELECT 1 FROM participants WHERE code = ?", {sqlText(code)}).toBool()) {
        const qlonglong row = participantRow(database, code);
        const std::string stored = textOf(database.value("SELECT code FROM participants WHERE id = ?", {row}));
        database.run("INSERT OR IGNORE INTO withdrawn VALUES (?)", {sqlText(codeHash(stored))});
        database.run("DELETE FROM participants WHERE id = ?", {row});
    }
    commitErasure(database);
}

}  // namespace sightline::study
