#pragma once

#include <atomic>
#include <exception>
#include <functional>
#include <memory>
#include <string>

namespace sightline {

/// Unwinds a job that the user cancelled.
class Cancelled : public std::exception {
public:
    [[nodiscard]] const char* what() const noexcept override { return "cancelled"; }
};

/// How long work reports and is cancelled. Copies share their state, and any thread may use one.
/// A default-constructed Progress reports to nobody.
class Progress {
public:
    /// Called from the working threads, one at a time, and at most about 30 times a second.
    using Listener = std::function<void(double fraction, const std::string& stage)>;

    Progress();
    explicit Progress(Listener listener);

    /// `fraction` is 0 to 1. Throws Cancelled once `cancel` has been called.
    void report(double fraction, const std::string& stage = {}) const;
    void throwIfCancelled() const;
    [[nodiscard]] bool isCancelled() const;
    void cancel() const;

    /// A Progress whose 0 to 1 is `from` to `to` of this one.
    [[nodiscard]] Progress part(double from, double to) const;

private:
    struct State;
    std::shared_ptr<State> state_;
    double start_ = 0;
    double span_ = 1;
};

}  // namespace sightline
