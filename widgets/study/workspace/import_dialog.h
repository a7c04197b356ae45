#pragma once

#include <QDialog>

#include "study/import/answer_import.h"
#include "widgets/common/job.h"

namespace sightline::study {

/// Asks how to read some tables of answers, and makes a study of them. It deletes itself when it closes.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(const std::vector<std::string>& files, QWidget* parent);

signals:
    void imported(const QString& folder);

private:
    ImportSettings settings_;
    std::filesystem::path folder_;
    Job job_;
};

}  // namespace sightline::study
