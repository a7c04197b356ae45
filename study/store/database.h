#pragma once

#include <QVariant>
#include <QtSql/QSqlDatabase>
#include <QtSql/QSqlQuery>
#include <filesystem>
#include <string>

namespace sightline::study {

/// One transaction on a study's SQLite file. It is rolled back unless committed. Every failure is an InputError.
class Database {
public:
    enum class Access { Read, Write, Create };

    Database(const std::filesystem::path& file, Access access);

    QSqlQuery prepare(const char* sql);
    void run(QSqlQuery& query, const QVariantList& values) const;
    QSqlQuery run(const char* sql, const QVariantList& values = {});
    /// Moves to the next row. Unlike `QSqlQuery::next`, it tells a damaged page from the end of the rows.
    bool step(QSqlQuery& query) const;
    /// The first column of the first row, or null.
    QVariant value(const char* sql, const QVariantList& values = {});
    /// On return the change has been synced to the disk.
    void commit();

    [[nodiscard]] const std::filesystem::path& file() const { return file_; }
    [[noreturn]] void damaged(const std::string& cause) const;

private:
    struct Connection {
        Connection();
        Connection(const Connection&) = delete;
        Connection& operator=(const Connection&) = delete;
        ~Connection();
        QSqlDatabase handle;
    };

    [[noreturn]] void fail(const QSqlError& error) const;

    std::filesystem::path file_;
    Connection connection_;
};

inline QVariant sqlText(const std::string& text) {
    // A null QString would be stored as NULL.
    return text.empty() ? QString("") : QString::fromStdString(text);
}

inline std::string textOf(const QVariant& value) {
    return value.toString().toStdString();
}

}  // namespace sightline::study
