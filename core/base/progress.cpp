#include "core/base/progress.h"

#include <chrono>
#include <mutex>

namespace sightline {

struct Progress::State {
    Listener listener;
    std::atomic<bool> cancelled = false;
    std::mutex reporting;
    std::chrono::steady_clock::time_point nextReport;
};

Progress::Progress() : Progress(Listener()) {}

Progress::Progress(Listener listener) : state_(std::make_shared<State>()) {
    state_->listener = std::move(listener);
}

void Progress::report(double fraction, const std::string& stage) const {
    throwIfCancelled();
    if (!state_->listener) return;
    const std::lock_guard lock(state_->reporting);
    const auto now = std::chrono::steady_clock::now();
    if (now < state_->nextReport) return;
    state_->nextReport = now + std::chrono::milliseconds(33);
    state_->listener(start_ + span_ * fraction, stage);
}

void Progress::throwIfCancelled() const {
    if (isCancelled()) throw Cancelled();
}

bool Progress::isCancelled() const {
    return state_->cancelled;
}

void Progress::cancel() const {
    state_->cancelled = true;
}

Progress Progress::part(double from, double to) const {
    Progress inner = *this;
    inner.start_ = start_ + span_ * from;
    inner.span_ = span_ * (to - from);
    return inner;
}

}  // namespace sightline
