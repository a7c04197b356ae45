#include "widgets/replay/clip_panel.h"

#include <QPushButton>

#include "privacy/quality/vmaf.h"
#include "widgets/common/parts.h"
#include "widgets/common/qt_text.h"
#include "widgets/common/settings_form.h"
#include "widgets/common/timeline.h"
#include "widgets/replay/replay_player.h"

namespace sightline {
namespace {

QString describeScores(const ReplayScores& scores) {
    const auto line = [](const char* name, std::optional<double> before, std::optional<double> after, int digits) {
        if (!before || !after) return QString("\n%1 unavailable").arg(name);
        return QString("\n%1 %2 → %3").arg(name).arg(*before, 0, 'f', digits).arg(*after, 0, 'f', digits);
    };
    const ViewScores& before = scores.disturbed;
    const ViewScores& after = scores.compensated;
    return QString("Disturbed → compensated, %1 frames").arg(scores.frames) + line("PSNR", before.psnr, after.psnr, 1) +
           line("Worst PSNR", before.worstPsnr, after.worstPsnr, 1) + line("FLIP", before.flip, after.flip, 3) +
           (after.disparityArcmin ? line("Disparity (′)", before.disparityArcmin, after.disparityArcmin, 1) : "") +
           line("SSIM", before.ssim, after.ssim, 3) + line("Flicker", before.flicker, after.flicker, 1) +
           line("VMAF", before.vmaf, after.vmaf, 1);
}

}  // namespace

ClipPanel::ClipPanel(ReplayPlayer& player, Timeline& timeline)
    : player_(player), timeline_(timeline), scores_(plainLabel({}, TextRole::Hint)) {
    scores_->setObjectName("clip scores");
    auto* form = form_ = new SettingsForm(
        SettingList{Setting("start", &start_, "Start", "Pauses at this time.").in("s").between(0, 360'000),
                    Setting("seconds", &seconds_, "Length", "From the playhead on.").in("s").between(0.1, 36'000)} +
        only(exporting_.describe(), {"view"}) +
        SettingList{Setting("vr180", &vr180_, "180° video", "Export both eyes for a headset's player, at true size.")});
    QPushButton* score =
        button("Score", "check",
               vmafAvailable() ? "PSNR, FLIP, SSIM, flicker and VMAF"
                               : "PSNR, FLIP, SSIM and flicker. VMAF is unavailable: this build did not find libvmaf.");
    QPushButton* save =
        button("Export…", "save", "As MP4, lossless Y4M or one PNG, with the overlay and eyes that are shown");
    QPushButton* worst = button("Worst moment", {},
                                "Go to the worst of the scored frames. If there are none, frames from all over the "
                                "recording are scored first.");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    for (QWidget* part : QList<QWidget*>{form, row({score, save}), worst, new JobBar(job_), scores_})
        layout->addWidget(part);
    scores_->hide();
    connect(score, &QPushButton::clicked, this, [this] { run({}); });
    connect(worst, &QPushButton::clicked, this, &ClipPanel::goToWorstMoment);
    connect(save, &QPushButton::clicked, this, [this] {
        timeline_.setPlaying(false);
        const auto file = askSaveFile(this, "Export the view",
                                      "MP4 video (*.mp4);;Lossless video (*.y4m);;Picture (*.png)", "replay");
        if (!file.empty()) run(file);
    });

    const auto showStart = [this, form] {
        start_ = std::round(100 * timeline_.time()) / 100;
        if (!timeline_.isPlaying()) form->refresh();
    };
    connect(&timeline_, &Timeline::timeChanged, this, showStart);
    connect(&timeline_, &Timeline::playingChanged, this, showStart);
    connect(form, &SettingsForm::changed, this, [this, showStart](const QString& key) {
        if (key != "start") return;
        timeline_.setTime(start_);
        timeline_.setPlaying(false);
        showStart();
    });

    // Starting again would cancel an export under way, and while a replay opens the form is ahead of it.
    const auto enableButtons = [this, score, save, worst] {
        const bool ready = !job_.isRunning() && !player_.opening().isRunning() && player_.replay() != nullptr;
        for (QPushButton* start : {score, save, worst}) start->setEnabled(ready);
    };
    connect(&job_, &Job::runningChanged, this, enableButtons);
    connect(&player_.opening(), &Job::runningChanged, this, enableButtons);
    connect(&player_, &ReplayPlayer::opened, this, enableButtons);
}

void ClipPanel::clearScores() {
    scores_->hide();
    worstTime_.reset();
    const bool stereo = player_.replay() != nullptr && player_.replay()->settings().isStereo();
    form_->setShown("vr180", stereo);
}

void ClipPanel::goToWorstMoment() {
    const auto go = [this] {
        if (worstTime_) timeline_.setTime(*worstTime_);
    };
    timeline_.setPlaying(false);
    if (worstTime_) return go();
    constexpr int searchedFrames = 120;
    startScoring({searchedFrames, searchedFrames, {}}, {}, go);
}

void ClipPanel::run(const std::filesystem::path& file) {
    if (player_.replay() == nullptr) return;
    timeline_.setPlaying(false);
    ExportSettings exporting = exporting_;
    exporting.out = file;
    if (vr180_) exporting.style.eyes = EyeLayout::Vr180;
    const int frames =
        exporting.isStill() ? 1 : std::max(1, qRound(seconds_ * player_.replay()->settings().framesPerSecond));
    startScoring({frames, 1, timeline_.time()}, exporting, [this, file] {
        if (!file.empty()) emit exported(qString(file.string()));
    });
}

void ClipPanel::startScoring(const FrameChoice& choice, const ExportSettings& exporting,
                             const std::function<void()>& then) {
    job_.start(
        [replay = *player_.replay(), exporting, choice](const Progress& progress) mutable {
            return scoreAndExport(replay, choice, exporting, {.vmaf = vmafAvailable(), .flip = true}, progress);
        },
        [this, then, paths = player_.replay()->paths()](const ReplayScores& scores) {
            if (paths == player_.replay()->paths()) {
                scores_->setText(describeScores(scores));
                scores_->show();
                worstTime_ = player_.replay()->timeOf(scores.compensated.worstFrame);
            }
            then();
        });
}

}  // namespace sightline
