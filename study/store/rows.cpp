#include "study/store/rows.h"

#include <fmt/format.h>

#include <QCryptographicHash>
#include <QSysInfo>
#include <QtEndian>
#include <cmath>
#include <unordered_map>

#include "core/base/error.h"
#include "core/files/json.h"
#include "study/design/design_file.h"
#include "study/store/store.h"

namespace sightline::study {
namespace {

constexpr int largestCount = std::numeric_limits<int>::max();

int wholeNumber(const Database& database, const QSqlQuery& row, int column, int lowest, int highest) {
    bool valid = false;
    const qlonglong value = row.value(column).toLongLong(&valid);
    if (!valid || value < lowest || value > highest) {
        database.damaged(fmt::format("\"{}\" stands where {} to {} is expected, in: {}",
                                     row.value(column).toString().left(40).toStdString(), lowest, highest,
                                     row.lastQuery().toStdString()));
    }
    return static_cast<int>(value);
}

Answer answerFromRow(const Database& database, const QSqlQuery& row, const Design& design) {
    const auto whole = [&](int column, int low, int high) { return wholeNumber(database, row, column, low, high); };
    const bool pairs = design.method == Method::Pairs;
    const int lastCondition = static_cast<int>(design.conditions.size()) - 1;
    Answer answer;
    answer.trial = {.excerpt = whole(3, 0, static_cast<int>(design.excerpts.size()) - 1),
                    .left = whole(4, 0, lastCondition),
                    .right = pairs ? whole(5, 0, lastCondition) : whole(5, noCondition, noCondition),
                    .practice = whole(2, 0, 1) == 1};
    if (answer.trial.left == answer.trial.right) database.damaged("an answer compares a condition with itself");
    answer.side = static_cast<Side>(pairs ? whole(6, 1, 2) : whole(6, 0, 0));
    const std::string digits = textOf(row.value(7));
    if (digits.size() != design.scales.size() || digits.find_first_not_of("12345") != std::string::npos) {
        database.damaged("an answer does not have a rating of 1 to 5 for each scale");
    }
    for (std::size_t scale = 0; scale < digits.size(); ++scale) answer.ratings[scale] = digits[scale] - '0';
    answer.responseMs = whole(8, 0, largestCount);
    answer.replays = whole(9, 0, largestCount);
    answer.frames = whole(10, 0, largestCount);
    answer.dropped = whole(11, 0, answer.frames);
    answer.displayScale = row.value(12).toDouble();
    return answer;
}

QVariant nullIfUnknown(double value) {
    return std::isnan(value) ? QVariant() : value;
}

double unknownIfNull(const QVariant& value) {
    return value.isNull() ? unknown : value.toDouble();
}

QByteArray sha256(const QByteArray& bytes) {
    return QCryptographicHash::hash(bytes, QCryptographicHash::Sha256);
}

}  // namespace

std::filesystem::path databaseFile(const std::filesystem::path& folder) {
    return folder / "study.sqlite";
}

Study readHeader(Database& database) {
    QSqlQuery row = database.run("SELECT id, simulated, design FROM study");
    if (!database.step(row)) database.damaged("it has no design");
    Study study;
    study.id = textOf(row.value(0));
    study.simulated = row.value(1).toBool();
    study.design = designFromJson(JsonNode::parse(textOf(row.value(2)), database.file()));
    study.clips.resize(study.design.clipCount());
    row = database.run("SELECT clip, recipe, inputs, digest, psnr, ssim FROM clips JOIN rendered USING (recipe)");
    while (database.step(row)) {
        const Clip clip = {textOf(row.value(1)), textOf(row.value(2)), textOf(row.value(3)),
                           unknownIfNull(row.value(4)), unknownIfNull(row.value(5))};
        if (clip.recipe.find_first_not_of("0123456789abcdef") != std::string::npos) {
            database.damaged("a clip's name is not a hash");
        }
        study.clips[wholeNumber(database, row, 0, 0, study.design.clipCount() - 1)] = clip;
    }
    return study;
}

void writeClip(Database& database, int index, const Clip& clip) {
    if (clip.recipe.empty()) return;
    database.run("INSERT OR REPLACE INTO clips VALUES (?, ?)", {index, sqlText(clip.recipe)});
    writeRendered(database, clip);
}

void writeRendered(Database& database, const Clip& clip) {
    database.run("INSERT OR REPLACE INTO rendered VALUES (?, ?, ?, ?, ?)",
                 {sqlText(clip.recipe), sqlText(clip.inputs), sqlText(clip.digest), nullIfUnknown(clip.psnr),
                  nullIfUnknown(clip.ssim)});
}

std::vector<Participant> readParticipants(Database& database, const Design& design, const std::string& code) {
    QVariantList range = {std::numeric_limits<qlonglong>::min(), std::numeric_limits<qlonglong>::max()};
    if (!code.empty()) range.fill(participantRow(database, code));

    std::vector<Participant> participants;
    std::unordered_map<qlonglong, std::size_t> indexOfRow;
    QSqlQuery row = database.run("SELECT * FROM participants WHERE id BETWEEN ? AND ? ORDER BY id", range);
    while (database.step(row)) {
        indexOfRow[row.value(0).toLongLong()] = participants.size();
        Participant& participant = participants.emplace_back();
        participant.code = textOf(row.value(1));
        participant.seat = {wholeNumber(database, row, 2, 0, largestCount), wholeNumber(database, row, 3, 0, 1 << 30)};
        participant.consentDate = textOf(row.value(4));
    }
    if (!participants.empty()) requireRunnable(design, database.file());
    const auto owner = [&]() -> Participant& {
        const auto found = indexOfRow.find(row.value(0).toLongLong());
        if (found == indexOfRow.end()) database.damaged("an answer belongs to no participant");
        return participants[found->second];
    };

    const int lastPosition = design.practiceTrials + trialCount(design) - 1;
    row = database.run("SELECT * FROM answers WHERE participant BETWEEN ? AND ? ORDER BY participant, position", range);
    while (database.step(row)) {
        Participant& participant = owner();
        if (wholeNumber(database, row, 1, 0, lastPosition) != static_cast<int>(participant.answers.size())) {
            database.damaged(fmt::format("{} lacks answer {}", participant.code, participant.answers.size() + 1));
        }
        participant.answers.push_back(answerFromRow(database, row, design));
    }
    for (row = database.run("SELECT * FROM replies WHERE participant BETWEEN ? AND ?", range); database.step(row);) {
        const int question = wholeNumber(database, row, 1, 0, static_cast<int>(design.questions.size()) - 1);
        owner().replies[question] = textOf(row.value(2));
    }
    return participants;
}

qlonglong participantRow(Database& database, const std::string& code) {
    const QVariant row = database.value("SELECT id FROM participants WHERE code = ?", {sqlText(code)});
    if (row.isNull()) throw InputError(database.file().parent_path(), fmt::format("has no participant \"{}\"", code));
    return row.toLongLong();
}

void writeParticipant(Database& database, const Participant& participant) {
    const QVariantList values = {sqlText(participant.code), participant.seat.station, participant.seat.number,
                                 sqlText(participant.consentDate)};
    const qlonglong row =
        database.run("INSERT INTO participants VALUES (NULL, ?, ?, ?, ?)", values).lastInsertId().toLongLong();
    writeAnswers(database, row, 0, participant.answers);
    writeReplies(database, row, participant.replies);
}

void writeAnswers(Database& database, qlonglong row, int firstPosition, const std::vector<Answer>& answers) {
    QSqlQuery insert = database.prepare("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    int position = firstPosition;
    for (const Answer& answer : answers) {
        std::string digits;
        for (const int rating : answer.ratings) {
            if (rating != 0) digits += std::to_string(rating);
        }
        const Trial& trial = answer.trial;
        database.run(insert, {row, position++, trial.practice, trial.excerpt, trial.left, trial.right,
                              static_cast<int>(answer.side), sqlText(digits), answer.responseMs, answer.replays,
                              answer.frames, answer.dropped, answer.displayScale});
    }
}

void writeReplies(Database& database, qlonglong row, const Replies& replies) {
    QSqlQuery insert = database.prepare("INSERT OR REPLACE INTO replies VALUES (?, ?, ?)");
    for (const auto& [question, reply] : replies) database.run(insert, {row, question, sqlText(reply)});
}

int placeOf(const std::filesystem::path& folder) {
    const QByteArray hash = sha256(QSysInfo::machineUniqueId() + QSysInfo::machineHostName().toUtf8() +
                                   std::filesystem::weakly_canonical(folder).c_str());
    return 1 + static_cast<int>(qFromBigEndian<quint32>(hash.constData()) % 999'999);
}

std::string codeHash(const std::string& code) {
    return sha256(QByteArray::fromStdString(code)).toHex().toStdString();
}

void commitErasure(Database& database) {
    const std::filesystem::path results = resultsFolder(database.file().parent_path());
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(results, error)) {
        if (isExportName(entry.path().filename()) && !std::filesystem::remove(entry.path(), error)) {
            throw InputError(entry.path(), "cannot be erased: " + error.message());
        }
    }
    database.commit();
    // secure_delete zeroes the rows, but stale copies can stay in the unused part of a page that was once split.
    database.run("VACUUM");
}

}  // namespace sightline::study
