#include "widgets/train/compare_page.h"

#include <QCheckBox>

#include "scene/project/document.h"
#include "widgets/common/parts.h"
#include "widgets/common/settings_form.h"
#include "widgets/common/timeline.h"
#include "widgets/train/policy_box.h"
#include "widgets/train/user_view_row.h"

namespace sightline {
namespace {

QComboBox* choiceBox(const QString& objectName, const QString& tooltip, const QString& first,
                     const std::vector<std::string>& rest) {
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setToolTip(tooltip);
    box->addItem(first);
    for (const std::string& name : rest) box->addItem(qString(name));
    return box;
}

QString describeMeasures(const Measures& measures) {
    return QObject::tr("Worst user's cover %1% · kept %2% · moved %3° · jitter %4°")
        .arg(100 * measures.coverWorstUser, 0, 'f', 1)
        .arg(100 * measures.kept, 0, 'f', 0)
        .arg(measures.displacementDeg, 0, 'f', 1)
        .arg(measures.jitterDeg, 0, 'f', 2);
}

}  // namespace

ComparePage::ComparePage(const Document& document, const RunBook& book)
    : document_(document),
      book_(book),
      scenario_(
          choiceBox("compared_scenario", tr("Where the episode comes from."), tr("the open scene"), scenarioNames())),
      threat_(choiceBox("compared_threat", tr("Malicious holograms to add."), tr("none"), threatNames())),
      guard_(new QCheckBox(tr("Guard"))),
      timeline_(new Timeline) {
    scenario_->setCurrentText("community-art");
    scenario_->setMaximumWidth(scenario_->sizeHint().width());
    base_.variation = 0;
    episodeForm_ = new SettingsForm({episodeSetting(&episode_)});
    perceptionForm_ = new SettingsForm(only(base_.describe(), {"perception"}));
    for (SettingsForm* form : {episodeForm_, perceptionForm_}) {
        form->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Maximum);
        connect(form, &SettingsForm::changed, this, &ComparePage::prepare);
    }
    guard_->setToolTip(tr("Moves or hides whatever still touches a hazard, and limits opacity and size."));

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 6, 0, 0);
    layout->addWidget(row({plainLabel(tr("Scenario")), scenario_, episodeForm_, perceptionForm_,
                           plainLabel(tr("Threat")), threat_, guard_, nullptr}));
    for (const int index : {0, 1}) {
        Side& side = sides_[index];
        side = {policyBox(book, QString("compared_policy_%1").arg(index + 1), index == 0 ? "none" : "shipped"),
                new UserViewRow, plainLabel()};
        side.measures->setToolTip(tr("Over the whole episode, from rays against the real shapes."));
        layout->addWidget(card({}, column({row({side.policy, nullptr, side.measures}), side.views}, 1)), 1);
        connect(side.policy, &QComboBox::currentIndexChanged, this, &ComparePage::prepare);
    }
    layout->addWidget(new JobBar(prepareJob_));
    layout->addWidget(timeline_);

    connect(scenario_, &QComboBox::currentIndexChanged, this, &ComparePage::prepare);
    connect(threat_, &QComboBox::currentIndexChanged, this, &ComparePage::prepare);
    connect(guard_, &QCheckBox::toggled, this, &ComparePage::prepare);
    connect(&document, &Document::changed, this, &ComparePage::prepare);
    connect(timeline_, &Timeline::timeChanged, this, &ComparePage::drawFrame);
    connect(timeline_, &Timeline::playingChanged, this, &ComparePage::drawFrame);
}

bool ComparePage::usesOpenScene() const {
    return scenario_->currentIndex() == 0;
}

EvaluateSettings ComparePage::settings() const {
    EvaluateSettings chosen = base_;
    chosen.scenarios = {scenario_->currentText().toStdString()};
    chosen.guard = guard_->isChecked();
    if (threat_->currentIndex() > 0) chosen.threats = {threat_->currentText().toStdString()};
    if (usesOpenScene()) chosen.scenarios = {document_.file().empty() ? "PROJECT" : document_.file()};
    if (isBuiltInScenario(chosen.scenarios.front())) chosen.variation = EvaluateSettings().variation;
    return chosen;
}

std::string ComparePage::command() const {
    std::vector<std::string> policies;
    policies.reserve(sides_.size());
    for (const Side& side : sides_) policies.push_back(book_.sourceOf(side.policy->currentText().toStdString()));
    std::vector<std::string> noPolicies;
    EvaluateSettings chosen = settings();
    EvaluateSettings defaults;
    return commandLineFor("evaluate", SettingList{policySetting(&policies)} + chosen.describe(),
                          SettingList{policySetting(&noPolicies)} + defaults.describe());
}

void ComparePage::showMoment(const EvaluateSettings& settings, const WorstMoment& moment) {
    base_ = settings;
    episode_ = moment.episode + 1;
    episodeForm_->refresh();
    perceptionForm_->refresh();
    const QString scenario = settings.scenarios.empty() ? scenario_->itemText(0) : qString(settings.scenarios.front());
    if (scenario_->findText(scenario) < 0) scenario_->addItem(scenario);
    scenario_->setCurrentText(scenario);
    threat_->setCurrentIndex(0);
    guard_->setChecked(settings.guard);
    const auto run = std::ranges::find(book_.runs(), std::filesystem::path(moment.policy), &Run::folder);
    sides_[0].policy->setCurrentText("none");
    sides_[1].policy->setCurrentText(qString(run == book_.runs().end() ? moment.policy : run->name));
    wantedSeconds_ = moment.seconds;
    prepare();
}

void ComparePage::showEvent(QShowEvent* /*event*/) {
    prepare();
}

void ComparePage::prepare() {
    if (!isVisible()) return;
    std::vector<OutputPolicy> policies;
    policies.reserve(sides_.size());
    for (const Side& side : sides_) policies.push_back(book_.policyNamed(side.policy->currentText().toStdString()));
    prepareJob_.start(
        [policies, chosen = settings(), index = episode_ - 1,
         scene = usesOpenScene() ? std::optional(document_.scene()) : std::nullopt](const Progress& progress) {
            const auto scenarios = scene ? std::vector{scenarioOf("The open scene", *scene, chosen.variation)}
                                         : loadScenarios(chosen.scenarios, chosen.variation);
            auto match = std::make_shared<Match>(Match{evaluationEpisode(scenarios, chosen, index), {}, {}});
            const PlaybackOptions options = playbackOptions(chosen, match->episode);
            for (const OutputPolicy& policy : policies) match->playbacks.emplace_back(policy, options);
            match->measures = measureEpisode(match->episode, policies, options, progress);
            return match;
        },
        [this](std::shared_ptr<Match> match) {
            match_ = std::move(match);
            for (const int index : {0, 1}) sides_[index].measures->setText(describeMeasures(match_->measures[index]));
            timeline_->setDuration(match_->episode.ticks * tickSeconds);
            if (const auto seconds = std::exchange(wantedSeconds_, std::nullopt)) timeline_->setTime(*seconds);
            drawFrame();
        });
}

void ComparePage::drawFrame() {
    if (!match_ || !isVisible()) return;
    frameJob_.startNext(
        [match = match_, seconds = match_->episode.startSeconds + timeline_->time(), smooth = !timeline_->isPlaying(),
         width = sides_[0].views->pictureWidth(match_->episode.scene.users.size())](const Progress& progress) {
            std::vector<std::vector<UserPicture>> pictures;
            for (Playback& playback : match->playbacks) {
                pictures.push_back(pictureUsers(playback.show(match->episode.scene, seconds, progress), width, smooth));
            }
            return pictures;
        },
        [this](const std::vector<std::vector<UserPicture>>& pictures) {
            for (const int index : {0, 1}) sides_[index].views->setPictures(pictures[index]);
        });
}

}  // namespace sightline
