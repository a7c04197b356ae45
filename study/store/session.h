#pragma once

#include "study/design/questionnaire.h"
#include "study/store/records.h"

namespace sightline::study {

/// One participant's way through a study. It moves on only once a step is stored, so a step that throws can be retried.
class Session {
public:
    enum class Stage { Consent, QuestionsBefore, Trials, QuestionsAfter, Finished };

    /// A new participant, or the one with `code` at the place where they left off.
    explicit Session(std::filesystem::path folder, const std::string& code = {});
    /// Lets the experimenter try the study. It stores nothing, and does not freeze the design.
    static Session preview(const std::filesystem::path& folder);

    [[nodiscard]] Stage stage() const;
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const Design& design() const { return study_.design; }
    [[nodiscard]] bool isPreview() const { return isPreview_; }
    /// Empty before consent and after withdrawal.
    [[nodiscard]] const std::string& code() const { return participant_.code; }
    /// The number of trials answered, practice included.
    [[nodiscard]] int position() const { return static_cast<int>(participant_.answers.size()); }
    [[nodiscard]] Trial trial() const { return nextTrial(design(), order_, participant_.answers); }
    /// The current trial's left or only clip.
    [[nodiscard]] const Clip& clip() const;
    /// The current trial's clips, from left to right.
    [[nodiscard]] std::vector<std::filesystem::path> clipFiles() const;
    [[nodiscard]] bool isBreakDue() const;
    /// The pages of questions at this stage, and the first of them that is not answered yet.
    [[nodiscard]] std::vector<QuestionPage> pages() const { return questionPages(design(), moment()); }
    [[nodiscard]] int openPage() const { return firstOpenPage(moment()).value_or(0); }
    [[nodiscard]] const Replies& replies() const { return participant_.replies; }
    [[nodiscard]] bool hasStopped() const { return stopped_; }

    void consent(const Display& display = {});
    /// Leaves out the remaining trials, but not the closing questions. Resuming goes on with the trials.
    void stop() { stopped_ = true; }
    /// Replaces any earlier replies to the same questions.
    void reply(const Replies& replies);
    /// Fills in `answer.trial`.
    void answer(Answer answer);
    void withdraw();

private:
    [[nodiscard]] Moment moment() const { return stage() == Stage::QuestionsBefore ? Moment::Before : Moment::After; }
    [[nodiscard]] std::optional<int> firstOpenPage(Moment moment) const;

    std::filesystem::path folder_;
    Study study_;
    Participant participant_;
    std::vector<Trial> order_;
    bool isPreview_ = false;
    bool stopped_ = false;
};

}  // namespace sightline::study
