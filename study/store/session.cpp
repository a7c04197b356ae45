#include "study/store/session.h"

#include "study/clips/recipe.h"
#include "study/store/store.h"

namespace sightline::study {

Session::Session(std::filesystem::path folder, const std::string& code)
    : folder_(std::move(folder)), study_(loadStudyFor(folder_, code)) {
    requireRunnable(design(), folder_);
    if (code.empty()) return;
    participant_ = study_.participants.front();
    order_ = trialOrder(design(), participant_.seat);
}

Session Session::preview(const std::filesystem::path& folder) {
    Session session(folder);
    session.isPreview_ = true;
    return session;
}

Session::Stage Session::stage() const {
    if (code().empty()) return Stage::Consent;
    if (firstOpenPage(Moment::Before)) return Stage::QuestionsBefore;
    if (!stopped_ && participant_.answers.size() < order_.size()) return Stage::Trials;
    return firstOpenPage(Moment::After) ? Stage::QuestionsAfter : Stage::Finished;
}

std::vector<std::filesystem::path> Session::clipFiles() const {
    std::vector<std::filesystem::path> files;
    for (const int condition : {trial().left, trial().right}) {
        if (condition == noCondition) continue;
        files.push_back(clipFile(folder_, study_.clips[design().clipIndex(condition, trial().excerpt)].recipe));
    }
    return files;
}

bool Session::isBreakDue() const {
    const int done = position() - design().practiceTrials;
    return stage() == Stage::Trials && design().breakEvery > 0 && done > 0 && done % design().breakEvery == 0;
}

const Clip& Session::clip() const {
    return study_.clips[design().clipIndex(trial().left, trial().excerpt)];
}

std::optional<int> Session::firstOpenPage(Moment moment) const {
    const std::vector<QuestionPage> all = questionPages(design(), moment);
    for (int page = 0; page < std::ssize(all); ++page) {
        // A page is stored whole.
        if (!participant_.replies.contains(all[page].questions.front())) return page;
    }
    return {};
}

void Session::consent(const Display& display) {
    if (isPreview_) {
        participant_.code = "PREVIEW";
    } else {
        participant_ = enrol(folder_, study_, display);
    }
    order_ = trialOrder(design(), participant_.seat);
}

void Session::reply(const Replies& replies) {
    if (!isPreview_) saveReplies(folder_, code(), replies);
    for (const auto& [question, reply] : replies) participant_.replies[question] = reply;
}

void Session::answer(Answer answer) {
    answer.trial = trial();
    if (!isPreview_) saveAnswer(folder_, code(), position(), answer);
    participant_.answers.push_back(answer);
}

void Session::withdraw() {
    if (!isPreview_ && !code().empty()) study::withdraw(folder_, code());
    participant_ = {};
}

}  // namespace sightline::study
