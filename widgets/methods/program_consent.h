#pragma once

#include <QWidget>
#include <memory>

#include "core/process/own_methods.h"

namespace sightline {

/// While it lives, no outside program runs until the user has been shown its command and has agreed, once for each.
class ProgramConsent {
public:
    explicit ProgramConsent(QWidget& window);
    ProgramConsent(const ProgramConsent&) = delete;
    ProgramConsent& operator=(const ProgramConsent&) = delete;
    ~ProgramConsent();

    /// For a command that the user has just typed.
    void allow(const std::string& command);

private:
    struct Answers;
    std::shared_ptr<Answers> answers_;
    ProgramGate earlierGate_;
};

}  // namespace sightline
