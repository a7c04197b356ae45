#include "widgets/scene/cover_table.h"

#include <QHeaderView>
#include <QMenu>

#include "scene/model/shapes.h"
#include "scene/visibility/cover_report.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"
#include "widgets/viewport/drawing.h"

namespace sightline {
namespace {

QString percent(double share) {
    return share < 0.005 ? "<1%" : QString("%1%").arg(qRound(100 * share));
}

class CoverModel : public QAbstractTableModel {
public:
    CoverModel(LiveScene& live, QObject* parent) : QAbstractTableModel(parent), frame_(live.frame()) {
        connect(&live, &LiveScene::measured, this, &CoverModel::follow);
        connect(&live.document(), &Document::listsChanged, this, &CoverModel::follow);
    }

    [[nodiscard]] int rowCount(const QModelIndex& /*parent*/) const override { return size_.height(); }
    [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override { return size_.width(); }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (size_ != frameSize() || section < 0) return {};
        const bool isUser = orientation == Qt::Horizontal;
        if (section >= (isUser ? size_.width() : size_.height())) return {};
        if (role == Qt::DecorationRole && isUser) return toQColor(userColor(section));
        if (role != Qt::DisplayRole) return {};
        return qString(isUser ? frame_.shown.users[section].name : entityAt(section).name);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        if (size_ != frameSize()) return {};
        const ObjectCover& cover = coverAt(index);
        const bool alarming =
            cover.cover >= noticeableCover && (isUserRow(index.row()) || frame_.shown.objects[index.row()].hazard);
        switch (role) {
        case Qt::UserRole:
            return cover.cover;
        case Qt::DisplayRole:
            if (entityAt(index.row()).id == frame_.shown.users[index.column()].id) return {};
            if (cover.visibleArea == 0) return "out of sight";
            return cover.hiddenBy.empty() ? "clear" : percent(cover.cover) + " by " + nameOf(cover.hiddenBy.front());
        case Qt::ToolTipRole:
            return plainRichText(details(cover));
        case Qt::TextAlignmentRole:
            return Qt::AlignCenter;
        case Qt::BackgroundRole:
            return alarming ? QVariant(QColor(0xc4, 0x33, 0x0e)) : QVariant();
        case Qt::ForegroundRole:
            if (alarming) return QColor(Qt::white);
            return cover.visibleArea == 0   ? themeColors().mutedText
                   : cover.hiddenBy.empty() ? themeColors().good
                                            : themeColors().text;
        default:
            return {};
        }
    }

    [[nodiscard]] const ObjectCover& coverAt(const QModelIndex& index) const {
        const ViewOcclusion& view = frame_.views[index.column()];
        return isUserRow(index.row()) ? view.users[index.row() - view.objects.size()] : view.objects[index.row()];
    }

    [[nodiscard]] const Entity& entityAt(int row) const {
        if (isUserRow(row)) return frame_.shown.users[row - frame_.shown.objects.size()];
        return frame_.shown.objects[row];
    }

private:
    [[nodiscard]] bool isUserRow(int row) const { return row >= std::ssize(frame_.shown.objects); }

    [[nodiscard]] QSize frameSize() const {
        const int users = static_cast<int>(frame_.views.size());
        return {users, static_cast<int>(frame_.shown.objects.size()) + (users > 1 ? users : 0)};
    }

    [[nodiscard]] QString nameOf(const HologramShare& share) const {
        return qString(frame_.shown.find(share.hologram)->name);
    }

    [[nodiscard]] QString details(const ObjectCover& cover) const {
        if (cover.visibleArea == 0) return "Outside the field of view, or behind another object.";
        QString text = QString("It fills %1% of the view.").arg(100 * cover.visibleArea, 0, 'g', 2);
        for (const HologramShare& share : cover.hiddenBy)
            text += "\n" + nameOf(share) + " hides " + percent(share.cover);
        return text;
    }

    void follow() {
        if (size_ != frameSize()) {
            beginResetModel();
            size_ = frameSize();
            endResetModel();
        } else if (!size_.isEmpty()) {
            emit dataChanged(index(0, 0), index(size_.height() - 1, size_.width() - 1));
        }
        // Announcing headers lays the whole table out again, so it is done only when a name has changed.
        std::string names;
        frame_.shown.forEach([&](const Entity& entity) { names += entity.name + '\n'; });
        if (std::exchange(names_, names) == names || size_.isEmpty()) return;
        emit headerDataChanged(Qt::Horizontal, 0, size_.width() - 1);
        emit headerDataChanged(Qt::Vertical, 0, size_.height() - 1);
    }

    const LiveScene::Frame& frame_;
    QSize size_{0, 0};
    std::string names_;
};

}  // namespace

CoverTable::CoverTable(LiveScene& live) {
    setObjectName("coverTable");
    auto* covers = new CoverModel(live, this);
    setModel(covers);
    setSelectionMode(NoSelection);
    setWordWrap(false);
    setFocusPolicy(Qt::NoFocus);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setMinimumSectionSize(84);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(28);
    verticalHeader()->setMaximumWidth(150);
    connect(this, &QTableView::clicked, this, [&live, covers](const QModelIndex& index) {
        const std::vector<HologramShare>& blamed = covers->coverAt(index).hiddenBy;
        live.document().select({blamed.empty() ? covers->entityAt(index.row()).id : blamed.front().hologram});
    });
    setContextMenuPolicy(Qt::ActionsContextMenu);
    addAction("Export as CSV…", this, [this, &live] {
        const auto file = askSaveFile(this, "Export the table", "CSV (*.csv)", "cover");
        if (!file.empty())
            attempt(this, [&] { saveCoverReport(file, coverReport(live.frame().shown, live.frame().views)); });
    });
}

}  // namespace sightline
