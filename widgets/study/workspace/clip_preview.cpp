#include "widgets/study/workspace/clip_preview.h"

#include <fmt/format.h>

#include "core/pictures/image_file.h"
#include "study/clips/recipe.h"
#include "widgets/common/qt_text.h"

namespace sightline::study {

ClipPreview::ClipPreview(SourceOpener open)
    : open_(std::move(open)),
      view_(new ImageView),
      notes_(plainLabel({}, TextRole::Hint)),
      trouble_(plainLabel({}, TextRole::Error)) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(view_, 1);
    layout->addWidget(notes_);
    layout->addWidget(trouble_);
    connect(&job_, &Job::runningChanged, this, [this](bool running) { view_->setNote(running ? "Rendering…" : ""); });
    connect(&job_, &Job::failed, this, [this](const QString& message) {
        view_->setImage({});
        notes_->clear();
        trouble_->setText(message);
    });
}

void ClipPreview::showClip(const Design& design, int condition, int excerpt) {
    if (design.clipCount() == 0 || design.isImported()) {
        recipe_.clear();
        return view_->setImage({});
    }
    condition = std::min(condition, static_cast<int>(design.conditions.size()) - 1);
    excerpt = std::min(excerpt, static_cast<int>(design.excerpts.size()) - 1);
    view_->setCaption(qString(design.conditions[condition].name + " · " + design.excerpts[excerpt].name));
    const std::string recipe = recipeOf(design, design.clipIndex(condition, excerpt));
    if (std::exchange(recipe_, recipe) == recipe) return;
    const auto render = [open = open_, design, condition, excerpt](const Progress& progress) {
        return open(design, design.conditions[condition], design.excerpts[excerpt], progress)();
    };
    waiting_ = [this, render] {
        job_.startNext(render, [this](const ClipFrame& frame) {
            trouble_->clear();
            notes_->setText(qString(fmt::format("{}", fmt::join(frame.notes, " · "))));
            view_->setImage(toQImage(frame.picture));
        });
    };
    if (isVisible()) std::exchange(waiting_, nullptr)();
}

void ClipPreview::showEvent(QShowEvent* /*event*/) {
    if (waiting_) std::exchange(waiting_, nullptr)();
}

}  // namespace sightline::study
