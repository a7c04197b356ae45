#include "widgets/methods/program_consent.h"

#include <QMessageBox>
#include <QPushButton>
#include <QThread>
#include <condition_variable>
#include <map>

#include "widgets/common/qt_text.h"

namespace sightline {

/// Shared with the workers that wait for an answer.
struct ProgramConsent::Answers {
    struct Question {
        std::optional<bool> allowed;
    };

    void settle(const std::string& command, bool allowed) {
        const std::lock_guard lock(mutex);
        std::shared_ptr<Question>& question = byCommand[command];
        if (!question) question = std::make_shared<Question>();
        question->allowed = allowed;
        // A refusal holds for those who wait now. The next attempt asks again.
        if (!allowed) byCommand.erase(command);
        settled.notify_all();
    }

    std::mutex mutex;
    std::condition_variable settled;
    std::map<std::string, std::shared_ptr<Question>> byCommand;
};

ProgramConsent::ProgramConsent(QWidget& window) : answers_(std::make_shared<Answers>()) {
    const auto ask = [&window, answers = answers_](const std::string& command) {
        auto* box =
            new QMessageBox(QMessageBox::Question, "Run a program?",
                            "This defence runs a program, which can do all that you can:\n\n" + qString(command),
                            QMessageBox::Cancel, &window);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        const QPushButton* run = box->addButton("Run it", QMessageBox::AcceptRole);
        box->setDefaultButton(QMessageBox::Cancel);
        QObject::connect(box, &QDialog::finished, box, [=] { answers->settle(command, box->clickedButton() == run); });
        box->open();
    };
    earlierGate_ =
        setProgramGate([&window, answers = answers_, ask](const OwnMethod& program, const Progress& progress) {
            std::unique_lock lock(answers->mutex);
            const auto [entry, isNew] =
                answers->byCommand.try_emplace(program.source, std::make_shared<Answers::Question>());
            const std::shared_ptr<const Answers::Question> question = entry->second;
            if (isNew)
                QMetaObject::invokeMethod(
                    &window, [ask, command = program.source] { ask(command); }, Qt::QueuedConnection);
            // The window's own thread cannot wait for the window.
            while (!question->allowed && QThread::currentThread() != window.thread()) {
                progress.throwIfCancelled();
                answers->settled.wait_for(lock, std::chrono::milliseconds(50));
            }
            return question->allowed.value_or(false);
        });
}

ProgramConsent::~ProgramConsent() {
    setProgramGate(earlierGate_);
}

void ProgramConsent::allow(const std::string& command) {
    answers_->settle(command, true);
}

}  // namespace sightline
