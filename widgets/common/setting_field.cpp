#include "widgets/common/setting_field.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QToolButton>

#include "core/files/json.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/theme.h"

namespace sightline {
namespace {

using Entered = std::function<void(const std::string&)>;

/// Shows just the digits that a value needs, and takes a decimal point or comma in any locale.
class NumberBox : public QDoubleSpinBox {
public:
    explicit NumberBox(bool whole) : whole_(whole) {
        setDecimals(whole ? 0 : 12);
        setKeyboardTracking(false);
        setCorrectionMode(CorrectToNearestValue);
    }

    [[nodiscard]] QString textFromValue(double value) const override {
        if (whole_) return QString::number(value, 'f', 0);
        return QString::number(std::abs(value) >= 1 ? std::round(value * 1000) / 1000 : value, 'g',
                               std::abs(value) >= 1 ? 12 : 4);
    }

    [[nodiscard]] double valueFromText(const QString& text) const override {
        // Leaving the field untouched must not round the value to what is shown.
        if (digits(text) == textFromValue(value())) return value();
        bool isNumber = false;
        const double number = digits(text).toDouble(&isNumber);
        return isNumber && std::isfinite(number) ? number : value();
    }

    QValidator::State validate(QString& text, int& /*cursor*/) const override {
        static const QRegularExpression typed(R"(^[-+]?\d*(\.\d*)?([eE][-+]?\d*)?$)");
        const bool separated = whole_ && digits(text).contains('.');
        return !separated && typed.match(digits(text)).hasMatch() ? QValidator::Acceptable : QValidator::Invalid;
    }

    [[nodiscard]] QSize sizeHint() const override { return minimumSizeHint(); }
    [[nodiscard]] QSize minimumSizeHint() const override {
        return {fontMetrics().horizontalAdvance("000000 mm") + 20, QDoubleSpinBox::minimumSizeHint().height()};
    }

private:
    [[nodiscard]] QString digits(QString text) const {
        if (text.endsWith(suffix())) text.chop(suffix().size());
        return text.trimmed().replace(',', '.');
    }

    bool whole_;
};

/// Scrolling past a field must not change it.
class WheelGuard : public QObject {
public:
    explicit WheelGuard(QWidget* field) : QObject(field) {
        field->setFocusPolicy(Qt::StrongFocus);
        field->installEventFilter(this);
    }

    bool eventFilter(QObject* field, QEvent* event) override {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(field)->hasFocus()) return false;
        event->ignore();
        return true;
    }
};

SettingField checkField(const Setting& setting, const Entered& entered) {
    auto* box = new QCheckBox(qString(setting.label));
    QObject::connect(box, &QCheckBox::toggled, box, [entered](bool on) { entered(on ? "true" : "false"); });
    return {box, [box, &setting] { box->setChecked(setting.value().get<bool>()); }};
}

SettingField numberField(const Setting& setting, const Entered& entered) {
    const bool whole = !setting.is<double>();
    auto* box = new NumberBox(whole);
    new WheelGuard(box);
    box->setRange(std::max(setting.min, -1e15), std::min(setting.max, 1e15));
    if (!setting.unit.empty()) box->setSuffix((setting.unit == "°" ? "" : " ") + qString(setting.unit));
    if (setting.unit == "°") {
        box->setSingleStep(5);
    } else if (setting.min < 0 && !whole) {
        box->setSingleStep(0.1);
    } else {
        box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    }
    QObject::connect(box, &QDoubleSpinBox::valueChanged, box, [entered](double value) { entered(Json(value).dump()); });
    return {box, [box, &setting] { box->setValue(setting.value().get<double>()); }};
}

SettingField choiceField(const Setting& setting, const Entered& entered) {
    auto* box = new QComboBox;
    new WheelGuard(box);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(8);
    for (const std::string& choice : setting.choices) box->addItem(qString(choice));
    const auto enter = [entered, box] { entered(box->currentText().toStdString()); };
    if (setting.acceptsOtherText) {
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        QObject::connect(box->lineEdit(), &QLineEdit::editingFinished, box, enter);
    }
    QObject::connect(box, &QComboBox::currentIndexChanged, box, enter);
    return {box, [box, &setting] {
                box->setCurrentIndex(box->findText(qString(setting.text())));
                box->setCurrentText(qString(setting.text()));
            }};
}

SettingField severalChoicesField(const Setting& setting, const Entered& entered) {
    auto* list = new QWidget;
    auto* layout = new QVBoxLayout(list);
    layout->setContentsMargins(0, 3, 0, 3);
    layout->setSpacing(2);
    std::vector<QCheckBox*> boxes;
    for (const std::string& choice : setting.choices)
        layout->addWidget(boxes.emplace_back(new QCheckBox(qString(choice))));
    for (QCheckBox* box : boxes) {
        QObject::connect(box, &QCheckBox::toggled, box, [boxes, entered] {
            std::string names;
            for (const QCheckBox* each : boxes) names += each->isChecked() ? each->text().toStdString() + "," : "";
            entered(names);
        });
    }
    return {list, [boxes, &setting] {
                const QStringList chosen = qString(setting.text()).split(',');
                for (QCheckBox* box : boxes) box->setChecked(chosen.contains(box->text()));
            }};
}

SettingField paragraphField(const Setting& setting, const Entered& entered) {
    auto* edit = new QPlainTextEdit;
    edit->setTabChangesFocus(true);
    edit->setMaximumHeight(8 * edit->fontMetrics().lineSpacing());
    QObject::connect(edit, &QPlainTextEdit::textChanged, edit,
                     [entered, edit] { entered(edit->toPlainText().toStdString()); });
    return {edit, [edit, &setting] {
                if (edit->toPlainText() != qString(setting.text())) edit->setPlainText(qString(setting.text()));
            }};
}

SettingField lineField(const Setting& setting, const Entered& entered) {
    auto* edit = new QLineEdit;
    if (setting.is<std::optional<double>>() || setting.is<std::optional<std::uint64_t>>()) {
        edit->setPlaceholderText(setting.unit.empty() ? "auto" : "auto (" + qString(setting.unit) + ")");
    }
    QObject::connect(edit, &QLineEdit::editingFinished, edit, [entered, edit, &setting] {
        entered((setting.is<std::optional<double>>() ? edit->text().replace(',', '.') : edit->text()).toStdString());
    });
    const auto refresh = [edit, &setting] {
        const QString text = setting.value().is_null() ? "" : qString(setting.text());
        if (edit->text() == text) return;
        edit->setText(text);
        // A sentence is known by its start, and a path by its end.
        if (!setting.is<std::filesystem::path>()) edit->setCursorPosition(0);
    };
    if (!setting.is<std::filesystem::path>()) return {edit, refresh};

    auto* browse = new QToolButton;
    browse->setIcon(themedIcon("open"));
    browse->setToolTip("Browse");
    QObject::connect(browse, &QToolButton::clicked, browse, [entered, browse, &setting] {
        const QString title = qString(setting.label);
        const auto path = setting.isFolder ? askFolder(browse, title) : askOpenFile(browse, title);
        if (!path.empty()) entered(path.string());
    });
    QWidget* both = row({edit, browse}, 0);
    both->layout()->setSpacing(2);
    return {both, refresh};
}

}  // namespace

SettingField makeField(const Setting& setting, const Entered& entered) {
    if (setting.is<bool>()) return checkField(setting, entered);
    if (setting.is<double>() || setting.is<int>() || setting.is<std::int64_t>()) return numberField(setting, entered);
    if (setting.is<std::vector<std::string>>()) {
        const bool fixedChoices = !setting.choices.empty() && !setting.acceptsOtherText;
        return fixedChoices ? severalChoicesField(setting, entered) : lineField(setting, entered);
    }
    if (!setting.choices.empty()) return choiceField(setting, entered);
    return setting.isMultiline ? paragraphField(setting, entered) : lineField(setting, entered);
}

}  // namespace sightline
