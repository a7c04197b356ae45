#pragma once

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
    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const Design& design() const { return study_.design; }
    [[nodiscard]] bool isPreview() const { return isPreview_; }
    /// Empty before consent and after withdrawal.
    [[nodiscard]] const std::string& code() const { return participant_.code; }
    /// The number of trials answered, practice included.
    [[nodiscard]] int position() const { return static_cast<int>(participant_.answers.size()); }
    [[nodiscard]] const Trial& trial() const { return order_.at(position()); }
    /// The current trial's clips, from left to right.
    [[nodiscard]] std::vector<std::filesystem::path> clipFiles() const;
    [[nodiscard]] bool isBreakDue() const;
    /// The indices of the questions asked at this stage.
    [[nodiscard]] std::vector<int> openQuestions() const;

    void consent();
    void reply(const Replies& replies);
    /// Fills in `answer.trial`.
    void answer(Answer answer);
    void withdraw();

private:
    [[nodiscard]] std::vector<int> unanswered(Moment moment) const;

    std::filesystem::path folder_;
    Study study_;
    Participant participant_;
    std::vector<Trial> order_;
    bool isPreview_ = false;
};

}  // namespace sightline::study
