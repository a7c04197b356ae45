#pragma once

#include <QTableView>

#include "study/report/tables.h"

namespace sightline::study {

class TableView : public QTableView {
public:
    explicit TableView(Table table = {});

    void setTable(Table table);
    /// The text in the first column of the selected row, or nothing.
    [[nodiscard]] std::string selectedKey() const;

private:
    class Model;
    Model* model_;
};

}  // namespace sightline::study
