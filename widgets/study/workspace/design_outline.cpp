#include "widgets/study/workspace/design_outline.h"

#include <fmt/format.h>

#include "study/design/questionnaire.h"
#include "study/design/wording.h"
#include "widgets/common/qt_text.h"

namespace sightline::study {
namespace {

/// Calls `visit(list, noun, limit)` if `section` is one of the lists.
template <typename Visit>
void withList(Design& design, int section, const Visit& visit) {
    if (section == DesignOutline::Conditions) visit(design.conditions, "Condition", maxConditions);
    if (section == DesignOutline::Excerpts) visit(design.excerpts, "Excerpt", maxExcerpts);
    if (section == DesignOutline::Scales) visit(design.scales, "Scale", maxScales);
    if (section == DesignOutline::Questions) visit(design.questions, "Question", maxQuestions);
    if (section == DesignOutline::Blocks) visit(design.blocks, "Questionnaire", maxBlocks);
}

}  // namespace

DesignOutline::DesignOutline(Design& design) : design_(design) {
    setHeaderHidden(true);
    for (const char* title : {"Procedure", "Clips", "Consent and instructions", "Buttons and messages", "Conditions",
                              "Excerpts", "Rating scales", "Questions", "Questionnaires"}) {
        auto* entry = new QTreeWidgetItem(this, {title});
        QFont bold;
        bold.setWeight(QFont::DemiBold);
        entry->setFont(0, bold);
        entry->setExpanded(indexOfTopLevelItem(entry) != Questions);
    }
}

void DesignOutline::rebuild() {
    const int selectedSection = section();
    const int selectedItem = item();
    {
        const QSignalBlocker quiet(this);
        setCurrentItem(nullptr);
        for (int each = Conditions; each <= Blocks; ++each) {
            qDeleteAll(topLevelItem(each)->takeChildren());
            withList(design_, each, [&](auto& list, auto...) {
                for (std::size_t i = 0; i < list.size(); ++i) new QTreeWidgetItem(topLevelItem(each));
            });
        }
    }
    refreshNames();
    select(selectedSection, selectedItem);
}

void DesignOutline::refreshNames() {
    for (int each = Conditions; each <= Blocks; ++each) {
        withList(design_, each, [&](auto& list, auto...) {
            for (int i = 0; i < std::ssize(list); ++i) topLevelItem(each)->child(i)->setText(0, qString(list[i].name));
        });
    }
}

void DesignOutline::select(int section, int item) {
    QTreeWidgetItem* parent = topLevelItem(section);
    QTreeWidgetItem* child = parent->child(std::min(item, parent->childCount() - 1));
    setCurrentItem(child != nullptr ? child : parent);
}

int DesignOutline::section() const {
    QTreeWidgetItem* current = currentItem();
    if (current == nullptr) return Procedure;
    return indexOfTopLevelItem(current->parent() != nullptr ? current->parent() : current);
}

int DesignOutline::item() const {
    return topLevelItem(section())->indexOfChild(currentItem());
}

SettingList DesignOutline::settings() {
    const std::vector<std::string> clipKeys = {"clip_seconds", "width",       "height",
                                               "fps",          "gap_seconds", "viewing_distance"};
    const std::vector<std::string> textKeys = {"consent", "instructions"};
    if (section() == Clips) return only(design_.describe(), clipKeys);
    if (section() == Texts) return only(design_.describe(), textKeys);
    if (section() == Procedure) return without(without(design_.describeRelevant(), clipKeys), textKeys);
    SettingList settings;
    if (section() == Wording) {
        for (const std::string& key : phraseKeys()) {
            const std::string label = QString::fromStdString(key).replace('_', ' ').toStdString();
            settings.emplace_back(key, &(phrases_[key] = phrase(design_, key).toStdString()), label,
                                  shippedPhrase(key, "en"));
        }
    }
    if (item() < 0) return settings;
    if (section() == Conditions) return usedSettings(design_.conditions[item()], design_);
    if (section() == Excerpts) return usedSettings(design_.excerpts[item()], design_);
    withList(design_, section(), [&](auto& list, auto...) { settings = list[item()].describe(); });
    return settings;
}

void DesignOutline::noteChange(const QString& key) {
    if (section() == Procedure && key == "language") translateTemplateTexts(design_);
    const auto changed = phrases_.find(key.toStdString());
    if (section() == Wording && changed != phrases_.end()) design_.wording[changed->first] = changed->second;
    refreshNames();
}

bool DesignOutline::canAdd() const {
    bool room = false;
    withList(design_, section(), [&](auto& list, const char*, std::size_t limit) { room = list.size() < limit; });
    return room;
}

bool DesignOutline::canMove(int by) const {
    return item() >= 0 && topLevelItem(section())->child(item() + by) != nullptr;
}

void DesignOutline::addItem() {
    const int place = item() < 0 ? topLevelItem(section())->childCount() : item() + 1;
    withList(design_, section(), [&]<typename Item>(std::vector<Item>& list, const char* noun, std::size_t) {
        Item added = item() < 0 ? Item() : list[item()];
        std::size_t number = list.size();
        do {
            added.name = fmt::format("{} {}", noun, ++number);
        } while (std::ranges::count(list, added.name, &Item::name) > 0);
        if constexpr (std::is_same_v<Item, Block>) {
            if (list.empty()) added = sicknessQuestionnaire(design_.language);
        }
        list.insert(list.begin() + place, added);
    });
    rebuild();
    select(section(), place);
}

void DesignOutline::removeItem() {
    withList(design_, section(), [&](auto& list, auto...) { list.erase(list.begin() + item()); });
    rebuild();
}

void DesignOutline::moveItem(int by) {
    withList(design_, section(), [&](auto& list, auto...) { std::swap(list[item()], list[item() + by]); });
    refreshNames();
    select(section(), item() + by);
}

}  // namespace sightline::study
