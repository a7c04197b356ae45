#include "widgets/privacy/mapping_dialog.h"

#include <fmt/format.h>

#include <QComboBox>
#include <QCryptographicHash>
#include <QHeaderView>
#include <QStandardPaths>
#include <QTableWidget>

#include "core/files/json.h"
#include "privacy/attack/signal_traces.h"
#include "widgets/common/parts.h"
#include "widgets/common/plot.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"

namespace sightline {
namespace {

constexpr const char* mappingFilter = "Column mappings (*.json)";

void fillTable(QTableWidget& table, const std::vector<std::string>& columns,
               const std::vector<std::vector<std::string>>& rows) {
    table.clear();
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.verticalHeader()->hide();
    table.setColumnCount(static_cast<int>(columns.size()));
    table.setRowCount(static_cast<int>(rows.size()));
    for (int column = 0; column < table.columnCount(); ++column) {
        table.setHorizontalHeaderItem(column, new QTableWidgetItem(qString(columns[column])));
        for (int row = 0; row < table.rowCount(); ++row) {
            if (column < std::ssize(rows[row]))
                table.setItem(row, column, new QTableWidgetItem(qString(rows[row][column]).left(80)));
        }
    }
}

QComboBox* columnPicker(const std::vector<std::string>& columns, const QString& name) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(5);
    box->addItem("");
    for (const std::string& column : columns) box->addItem(qString(column));
    return box;
}

void pickColumn(QComboBox& box, const std::string& name) {
    box.setCurrentIndex(std::max(0, box.findText(qString(name), Qt::MatchFixedString)));
}

}  // namespace

MappingDialog::MappingDialog(TablePreview preview, ColumnMapping start, QWidget* parent)
    : QDialog(parent),
      preview_(std::move(preview)),
      mapping_(std::move(start)),
      form_(new SettingsForm(only(
          mapping_.describe(), {"time_unit", "rate", "length_unit", "rotation", "euler_axes", "axes", "device_axes"}))),
      poses_(new QTableWidget),
      plot_(new Plot),
      summary_(plainLabel({}, TextRole::Hint)),
      problem_(plainLabel({}, TextRole::Error)),
      save_(button("Save mapping…", "save", "For the command line's --mapping, and for next time.")),
      open_(primaryButton("Open")) {
    setWindowTitle("Map the columns");
    summary_->setObjectName("summary");
    problem_->setObjectName("problem");
    poses_->setObjectName("poses");
    poses_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    plot_->setMaximumWidth(300);
    auto* table = new QTableWidget;
    fillTable(*table, preview_.columns, preview_.rows);
    QPushButton* loadButton = button("Load mapping…", "open");
    QPushButton* cancel = button("Cancel");
    QLabel* advice = plainLabel("A table does not say these. Check each against the preview.", TextRole::Hint);
    QWidget* meaning = card("Meaning", column({advice, form_, nullptr}));
    meaning->setFixedWidth(fontMetrics().averageCharWidth() * 42);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(card(qString(preview_.file.filename().string()), table), 2);
    layout->addWidget(card("Columns", makeColumnGrid()));
    layout->addWidget(row({meaning, card("Preview", column({row({poses_, plot_}, 0), summary_, problem_}, 0))}, 1), 3);
    layout->addWidget(row({loadButton, save_, nullptr, cancel, open_}));
    // Enter ends the editing of a field, and must not press a button.
    for (QPushButton* each : {loadButton, save_, cancel, open_}) each->setAutoDefault(false);
    resize(1180, 680);

    connect(form_, &SettingsForm::changed, this, &MappingDialog::updatePreview);
    connect(loadButton, &QPushButton::clicked, this, &MappingDialog::load);
    connect(save_, &QPushButton::clicked, this, &MappingDialog::save);
    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(open_, &QPushButton::clicked, this, &MappingDialog::accept);
    showMapping();
}

QWidget* MappingDialog::makeColumnGrid() {
    auto* widget = new QWidget;
    auto* grid = new QGridLayout(widget);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(3);
    time_ = columnPicker(preview_.columns, "time");
    connect(time_, &QComboBox::currentTextChanged, this, &MappingDialog::updatePreview);
    grid->addWidget(plainLabel("Time", TextRole::Hint), 0, 0);
    grid->addWidget(time_, 1, 0);
    grid->addWidget(plainLabel("Position x, y, z (or one cell with all three)", TextRole::Hint), 0, 2, 1, 3);
    grid->addWidget(plainLabel("Rotation, in the order chosen below", TextRole::Hint), 0, 5, 1, 4);
    for (const Device device : allDevices) {
        const QString name = QString::fromUtf8(deviceNames[device]);
        grid->addWidget(plainLabel(std::array{"Head", "Left hand", "Right hand"}[device]), 1 + device, 1,
                        Qt::AlignRight);
        int column = 2;
        for (const bool position : {true, false}) {
            DeviceColumns& columns = mapping_.devices[device];
            pickers_.push_back({position ? &columns.position : &columns.rotation, {}});
            for (int i = 1; i <= (position ? 3 : 4); ++i) {
                QComboBox* box = columnPicker(preview_.columns,
                                              QString("%1 %2 %3").arg(name, position ? "position" : "rotation").arg(i));
                connect(box, &QComboBox::currentTextChanged, this, &MappingDialog::updatePreview);
                grid->addWidget(pickers_.back().boxes.emplace_back(box), 1 + device, column++);
            }
        }
    }
    return widget;
}

void MappingDialog::showMapping() {
    for (const ColumnPickers& pickers : pickers_) {
        for (std::size_t i = 0; i < pickers.boxes.size(); ++i) {
            const QSignalBlocker quiet(pickers.boxes[i]);
            pickColumn(*pickers.boxes[i], i < pickers.names->size() ? (*pickers.names)[i] : "");
        }
    }
    pickColumn(*time_, mapping_.time);
    form_->refresh();
    updatePreview();
}

void MappingDialog::updatePreview() {
    mappingFile_.clear();
    mapping_.time = time_->currentText().toStdString();
    if (!mapping_.time.empty()) mapping_.rateHz.reset();
    for (const ColumnPickers& pickers : pickers_) {
        pickers.names->clear();
        for (const QComboBox* box : pickers.boxes) {
            if (box->currentIndex() > 0) pickers.names->push_back(box->currentText().toStdString());
        }
    }
    form_->setShown("time_unit", !mapping_.time.empty());
    form_->setShown("rate", mapping_.time.empty());
    form_->setShown("euler_axes", mapping_.rotationWidth() == 3);

    Recording recording;
    QStringList problems;
    try {
        recording = readPreview(preview_, mapping_);
    } catch (const InputError& error) {
        problems << error.what();
    }
    for (QPushButton* each : {save_, open_}) each->setEnabled(problems.empty());
    for (const std::string& note : recording.notes) problems << qString(note);
    for (const std::string& doubt : implausibilities(recording.trajectory)) problems << qString(doubt);
    problem_->setText(problems.join('\n'));
    problem_->setVisible(!problems.empty());
    showPoses(recording.trajectory);
}

void MappingDialog::showPoses(const Trajectory& trajectory) {
    std::vector<std::vector<std::string>> rows;
    for (const Sample& sample :
         std::span(trajectory.samples).first(std::min(trajectory.samples.size(), preview_.rows.size()))) {
        std::vector<std::string>& cells = rows.emplace_back(1, fmt::format("{:.3f} s", sample.time));
        if (!sample.poses[Head]) continue;
        const Eigen::Vector3d& position = sample.poses[Head]->position;
        const Angles angles = toAngles(sample.poses[Head]->orientation);
        for (const double metres : {position.x(), position.y(), -position.z()})
            cells.push_back(fmt::format("{:.2f} m", metres));
        for (const double angle : {angles.yaw, angles.pitch, angles.roll})
            cells.push_back(fmt::format("{:.0f}°", angle));
    }
    fillTable(*poses_, {"Time", "Right", "Up", "Ahead", "Yaw", "Pitch", "Roll"}, rows);
    const Trace height = traceOf(trajectory, readableSignals().front());
    plot_->setFigure(
        {.xLabel = "Time (s)", .yLabel = "Head height (m)", .series = {{.x = height.times, .y = height.values}}});
    const TrajectorySummary summary = summarize(trajectory);
    summary_->setText(qString(fmt::format("{} rows at {:.4g} Hz last {:.1f} s, in which the head travels {:.2f} m.",
                                          summary.poses, summary.rateHz, summary.seconds, summary.headPath)));
}

void MappingDialog::load() {
    const std::filesystem::path file = askOpenFile(this, "Load a column mapping", mappingFilter);
    if (!file.empty() && attempt(this, [&] { mapping_ = loadMapping(file); })) showMapping();
}

void MappingDialog::save() {
    const std::filesystem::path file = askSaveFile(this, "Save the column mapping", mappingFilter, "mapping");
    if (!file.empty() && attempt(this, [&] { saveMapping(file, mapping_); })) mappingFile_ = file;
}

void MappingDialog::accept() {
    if (mappingFile_.empty()) {
        // Named by its contents, so that a command copied earlier still means the same.
        const QByteArray digest =
            QCryptographicHash::hash(toText(toJson(mapping_.describe())), QCryptographicHash::Sha1);
        const std::filesystem::path file = toPath(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation)) /
                                           "mappings" / (digest.toHex().left(12).toStdString() + ".json");
        if (!attempt(this, [&] { saveMapping(file, mapping_); })) return;
        mappingFile_ = file;
    }
    QDialog::accept();
}

}  // namespace sightline
