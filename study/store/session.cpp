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
    if (!unanswered(Moment::Before).empty()) return Stage::QuestionsBefore;
    if (participant_.answers.size() < order_.size()) return Stage::Trials;
    return unanswered(Moment::After).empty() ? Stage::Finished : Stage::QuestionsAfter;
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

std::vector<int> Session::openQuestions() const {
    return unanswered(stage() == Stage::QuestionsBefore ? Moment::Before : Moment::After);
}

std::vector<int> Session::unanswered(Moment moment) const {
    std::vector<int> indices;
    for (int i = 0; i < static_cast<int>(design().questions.size()); ++i) {
        if (design().questions[i].asked == moment && !participant_.replies.contains(i)) indices.push_back(i);
    }
    return indices;
}

void Session::consent() {
    if (isPreview_) {
        participant_.code = "PREVIEW";
    } else {
        participant_ = enrol(folder_, study_);
    }
    order_ = trialOrder(design(), participant_.seat);
}

void Session::reply(const Replies& replies) {
    if (!isPreview_) saveReplies(folder_, code(), replies);
    participant_.replies.insert(replies.begin(), replies.end());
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
