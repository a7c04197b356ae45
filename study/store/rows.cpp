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
#include "study/design/questionnaire.h"
#include "study/store/export_files.h"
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

std::optional<int> frameIfAny(const Database& database, const QSqlQuery& row, int column) {
    if (row.isNull(column)) return {};
    return wholeNumber(database, row, column, 0, largestCount);
}

QVariant nullIfEmpty(const std::optional<int>& value) {
    return value ? *value : QVariant();
}

void readRatings(const Database& database, const QString& text, const std::vector<Scale>& scales, Answer& answer) {
    const auto words = QStringView(text).split(' ', Qt::SkipEmptyParts);
    bool sound = words.size() == (answer.trial.dictated > 0 || answer.spoiled ? 0 : std::ssize(scales));
    for (int i = 0; sound && i < words.size(); ++i) {
        answer.ratings[i] = words[i].toDouble();
        sound = answer.ratings[i] >= 1 && answer.ratings[i] <= scales[i].points;
    }
    if (!sound) database.damaged("an answer does not have one of its points for each scale");
}

Answer answerFromRow(const Database& database, const QSqlQuery& row, const Design& design) {
    const auto whole = [&](int column, int low, int high) { return wholeNumber(database, row, column, low, high); };
    const bool pairs = design.showsTwo();
    const int lastCondition = static_cast<int>(design.conditions.size()) - 1;
    Answer answer;
    answer.trial = {.excerpt = whole(3, 0, static_cast<int>(design.excerpts.size()) - 1),
                    .left = whole(4, 0, lastCondition),
                    .right = pairs ? whole(5, 0, lastCondition) : whole(5, noCondition, noCondition),
                    .practice = whole(2, 0, 1) == 1,
                    .dictated = whole(13, 0, pickOptions)};
    const Trial& trial = answer.trial;
    if (trial.left == trial.right && design.method != Method::Degradation) {
        database.damaged("an answer compares a condition with itself");
    }
    answer.side = static_cast<Side>(design.asksChoice() && trial.dictated == 0 ? whole(6, 1, 2) : whole(6, 0, 0));
    answer.picked = whole(14, 0, pickOptions);
    answer.pressedFrame = frameIfAny(database, row, 15);
    answer.reactionMs = whole(16, -largestCount, largestCount);
    answer.spoiled = whole(17, 0, 1) == 1;
    readRatings(database, row.value(7).toString(), design.scales, answer);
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
    study.withdrawals = database.value("SELECT count(*) FROM withdrawn").toInt();
    row = database.run(
        "SELECT clip, recipe, inputs, digest, psnr, ssim, onset, cover, notes, generation FROM clips JOIN rendered "
        "USING (recipe)");
    while (database.step(row)) {
        const Clip clip = {textOf(row.value(1)),        textOf(row.value(2)),          textOf(row.value(3)),
                           unknownIfNull(row.value(4)), unknownIfNull(row.value(5)),   frameIfAny(database, row, 6),
                           unknownIfNull(row.value(7)), linesOf(textOf(row.value(8))), row.value(9).toInt()};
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
    database.run("INSERT OR REPLACE INTO rendered VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                 {sqlText(clip.recipe), sqlText(clip.inputs), sqlText(clip.digest), nullIfUnknown(clip.psnr),
                  nullIfUnknown(clip.ssim), nullIfEmpty(clip.onset), nullIfUnknown(clip.cover),
                  sqlText(fmt::format("{}", fmt::join(clip.notes, "\n"))), clip.generation});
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
        participant.display = {textOf(row.value(5)), row.value(6).toInt(), row.value(7).toInt(),
                               row.value(8).toDouble(), row.value(9).toDouble()};
    }
    if (!participants.empty()) requireRunnable(design, database.file());
    const auto owner = [&]() -> Participant& {
        const auto found = indexOfRow.find(row.value(0).toLongLong());
        if (found == indexOfRow.end()) database.damaged("an answer belongs to no participant");
        return participants[found->second];
    };

    const int lastPosition = design.isImported() ? largestCount : design.practiceTrials + trialCount(design) - 1;
    row = database.run("SELECT * FROM answers WHERE participant BETWEEN ? AND ? ORDER BY participant, position", range);
    while (database.step(row)) {
        Participant& participant = owner();
        if (wholeNumber(database, row, 1, 0, lastPosition) != static_cast<int>(participant.answers.size())) {
            database.damaged(fmt::format("{} lacks answer {}", participant.code, participant.answers.size() + 1));
        }
        participant.answers.push_back(answerFromRow(database, row, design));
    }
    const int lastQuestion = static_cast<int>(allQuestions(design).size()) - 1;
    for (row = database.run("SELECT * FROM replies WHERE participant BETWEEN ? AND ?", range); database.step(row);) {
        const int question = wholeNumber(database, row, 1, 0, lastQuestion);
        owner().replies[question] = textOf(row.value(2));
    }
    return participants;
}

qlonglong participantRow(Database& database, const std::string& code) {
    // An imported participant keeps the code that they came with, which need not be a normal one.
    const QVariant row = database.value("SELECT id FROM participants WHERE code IN (?, ?) ORDER BY code = ? DESC",
                                        {sqlText(code), sqlText(normalCode(code)), sqlText(code)});
    if (row.isNull()) throw InputError(database.file().parent_path(), fmt::format("has no participant \"{}\"", code));
    return row.toLongLong();
}

void writeParticipant(Database& database, const Participant& participant) {
    const Display& display = participant.display;
    const QVariantList values = {sqlText(participant.code),
                                 participant.seat.station,
                                 participant.seat.number,
                                 sqlText(participant.consentDate),
                                 sqlText(display.model),
                                 display.width,
                                 display.height,
                                 display.widthMm,
                                 display.hertz};
    const qlonglong row = database.run("INSERT INTO participants VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
                              .lastInsertId()
                              .toLongLong();
    writeAnswers(database, row, 0, participant.answers);
    writeReplies(database, row, participant.replies);
}

void writeAnswers(Database& database, qlonglong row, int firstPosition, const std::vector<Answer>& answers) {
    QSqlQuery insert =
        database.prepare("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
    int position = firstPosition;
    for (const Answer& answer : answers) {
        const std::string points =
            fmt::format("{}", fmt::join(answer.ratings.begin(), std::ranges::find(answer.ratings, 0), " "));
        const Trial& trial = answer.trial;
        database.run(insert, {row, position++, trial.practice, trial.excerpt, trial.left, trial.right,
                              static_cast<int>(answer.side), sqlText(points), answer.responseMs, answer.replays,
                              answer.frames, answer.dropped, answer.displayScale, trial.dictated, answer.picked,
                              nullIfEmpty(answer.pressedFrame), answer.reactionMs, answer.spoiled});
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
    eraseExports(database.file().parent_path());
    database.commit();
    // secure_delete zeroes the rows, but stale copies can stay in the unused part of a page that was once split.
    database.run("VACUUM");
}

}  // namespace sightline::study
