#include "widgets/study/workspace/table_view.h"

#include <QHeaderView>

#include "widgets/common/qt_text.h"

namespace sightline::study {

class TableView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(Table table) {
        beginResetModel();
        table_ = std::move(table);
        shown_.clear();
        for (std::size_t i = 0; i < table_.columns.size(); ++i) {
            if (table_.columns[i].shown != Shown::OnlyInFiles) shown_.push_back(i);
        }
        endResetModel();
    }

    [[nodiscard]] int rowCount(const QModelIndex&) const override { return static_cast<int>(table_.rows.size()); }
    [[nodiscard]] int columnCount(const QModelIndex&) const override { return static_cast<int>(shown_.size()); }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const std::size_t column = shown_[index.column()];
        if (role != Qt::DisplayRole) return headerData(index.column(), Qt::Horizontal, role);
        return qString(cellText(table_.rows[index.row()][column], table_.columns[column].shown));
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || section >= std::ssize(shown_)) return {};
        const Column& column = table_.columns[shown_[section]];
        if (role == Qt::DisplayRole) return qString(column.label);
        if (role != Qt::TextAlignmentRole) return {};
        return (Qt::AlignVCenter | (column.shown == Shown::Text ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    }

private:
    Table table_;
    std::vector<std::size_t> shown_;
};

TableView::TableView(Table table) : model_(new Model(this)) {
    setModel(model_);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setShowGrid(false);
    setStyleSheet("QTableView::item { padding: 0 6px; }");
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 8);
    horizontalHeader()->setResizeContentsPrecision(40);
    horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    setTable(std::move(table));
}

void TableView::setTable(Table table) {
    setObjectName(qString(table.name));
    model_->reset(std::move(table));
}

std::string TableView::selectedKey() const {
    return selectionModel()->selectedRows().value(0).data().toString().toStdString();
}

}  // namespace sightline::study
