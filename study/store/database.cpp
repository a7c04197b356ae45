#include "study/store/database.h"

#include <fmt/format.h>

#include <QtSql/QSqlError>
#include <atomic>

#include "core/base/error.h"

namespace sightline::study {
namespace {

/// "SLst", in the file's header.
constexpr int applicationId = 0x534c7374;
constexpr int schemaVersion = 2;

/// Version 1. A new study is made like this and then migrated, so that there is one way to each later version.
constexpr const char* schema[] = {
    "CREATE TABLE study (id TEXT NOT NULL, simulated INTEGER NOT NULL, home INTEGER NOT NULL, design TEXT NOT NULL)",

    "CREATE TABLE clips (clip INTEGER PRIMARY KEY, recipe TEXT NOT NULL)",

    // By recipe, so that taking back an edit of the design brings its clips back too.
    "CREATE TABLE rendered (recipe TEXT PRIMARY KEY, inputs TEXT NOT NULL, digest TEXT NOT NULL, psnr REAL, ssim REAL)",

    "CREATE TABLE participants (id INTEGER PRIMARY KEY, code TEXT NOT NULL UNIQUE, station INTEGER NOT NULL, "
    "seat INTEGER NOT NULL, consent_date TEXT NOT NULL)",

    "CREATE TABLE answers (participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE, "
    "position INTEGER NOT NULL, practice INTEGER NOT NULL, excerpt INTEGER NOT NULL, left_condition INTEGER NOT NULL, "
    "right_condition INTEGER NOT NULL, side INTEGER NOT NULL, ratings TEXT NOT NULL, response_ms INTEGER NOT NULL, "
    "replays INTEGER NOT NULL, frames INTEGER NOT NULL, dropped INTEGER NOT NULL, display_scale REAL NOT NULL, "
    "PRIMARY KEY (participant, position)) WITHOUT ROWID",

    "CREATE TABLE replies (participant INTEGER NOT NULL REFERENCES participants ON DELETE CASCADE, "
    "question INTEGER NOT NULL, reply TEXT NOT NULL, PRIMARY KEY (participant, question)) WITHOUT ROWID",

    "CREATE TABLE withdrawn (code_hash TEXT PRIMARY KEY) WITHOUT ROWID",
};

constexpr const char* toVersion2[] = {
    "ALTER TABLE rendered ADD onset INTEGER",
    "ALTER TABLE rendered ADD cover REAL",
    "ALTER TABLE rendered ADD notes TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE rendered ADD generation INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE participants ADD display_model TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE participants ADD display_width INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE participants ADD display_height INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE participants ADD display_width_mm REAL NOT NULL DEFAULT 0",
    "ALTER TABLE participants ADD display_hertz REAL NOT NULL DEFAULT 0",
    "ALTER TABLE answers ADD dictated INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE answers ADD picked INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE answers ADD pressed_frame INTEGER",
    "ALTER TABLE answers ADD reaction_ms INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE answers ADD spoiled INTEGER NOT NULL DEFAULT 0",
    // Version 1 had one digit for each of up to four scales. Now spaces part them.
    // NOLINTNEXTLINE(bugprone-suspicious-missing-comma)
    "UPDATE answers SET ratings = trim(substr(ratings, 1, 1) || ' ' || substr(ratings, 2, 1) || ' ' || "
    "substr(ratings, 3, 1) || ' ' || substr(ratings, 4))",
};

/// Reading must not change a file, so it migrates copies in memory, which hide the file's tables of the same names.
void migrate(Database& database, bool inMemory) {
    if (inMemory) {
        for (const char* table : {"rendered", "participants", "answers"}) {
            database.run(fmt::format("CREATE TEMP TABLE {0} AS SELECT * FROM main.{0}", table).c_str());
        }
    } else {
        database.run(fmt::format("PRAGMA user_version = {}", schemaVersion).c_str());
    }
    for (const char* step : toVersion2) database.run(step);
}

}  // namespace

Database::Connection::Connection() {
    static std::atomic<std::uint64_t> opened = 0;
    handle = QSqlDatabase::addDatabase("QSQLITE", QString("study-%1").arg(opened++));
}

Database::Connection::~Connection() {
    const QString name = handle.connectionName();
    handle = {};
    QSqlDatabase::removeDatabase(name);
}

Database::Database(const std::filesystem::path& file, Access access) : file_(file) {
    std::error_code ignored;
    if (access != Access::Create && !std::filesystem::is_regular_file(file, ignored)) {
        throw InputError(file.parent_path(), "is not a study: it has no " + file.filename().string());
    }
    // Absolute, so that no folder's name can be read as a "file:" address.
    connection_.handle.setDatabaseName(QString::fromStdString(std::filesystem::absolute(file).string()));
    if (!connection_.handle.open()) fail(connection_.handle.lastError());
    // The default rollback journal is kept: between transactions the study is one file, which can be copied, and
    // no log holds on to erased rows. EXTRA also syncs the folder once the journal is gone.
    run("PRAGMA synchronous = EXTRA");
    run("PRAGMA secure_delete = ON");
    run("PRAGMA foreign_keys = ON");
    run("PRAGMA temp_store = MEMORY");
    run(access == Access::Read ? "BEGIN" : "BEGIN IMMEDIATE");
    if (access == Access::Create) {
        run(fmt::format("PRAGMA application_id = {}", applicationId).c_str());
        for (const char* table : schema) run(table);
    }
    if (value("PRAGMA application_id").toInt() != applicationId) throw InputError(file, "is not a Sightline study");
    const int version = value("PRAGMA user_version").toInt();
    if (version > schemaVersion) {
        throw InputError(file, fmt::format("has version {}, and this Sightline reads up to {}; update Sightline",
                                           version, schemaVersion));
    }
    if (version < schemaVersion) migrate(*this, access == Access::Read);
}

QSqlQuery Database::prepare(const char* sql) {
    QSqlQuery query(connection_.handle);
    query.setForwardOnly(true);
    if (!query.prepare(sql)) fail(query.lastError());
    return query;
}

void Database::run(QSqlQuery& query, const QVariantList& values) const {
    for (int i = 0; i < values.size(); ++i) query.bindValue(i, values[i]);
    if (!query.exec()) fail(query.lastError());
}

QSqlQuery Database::run(const char* sql, const QVariantList& values) {
    QSqlQuery query = prepare(sql);
    run(query, values);
    return query;
}

bool Database::step(QSqlQuery& query) const {
    if (query.next()) return true;
    if (query.lastError().isValid()) fail(query.lastError());
    return false;
}

QVariant Database::value(const char* sql, const QVariantList& values) {
    QSqlQuery query = run(sql, values);
    return step(query) ? query.value(0) : QVariant();
}

void Database::commit() {
    run("COMMIT");
}

void Database::damaged(const std::string& cause) const {
    throw InputError(file_, "is damaged: " + cause);
}

void Database::fail(const QSqlError& error) const {
    throw InputError(file_, (error.databaseText().isEmpty() ? error.text() : error.databaseText()).toStdString());
}

}  // namespace sightline::study
