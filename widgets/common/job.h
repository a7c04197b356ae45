#pragma once

#include <QObject>
#include <QWidget>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "core/base/progress.h"

namespace sightline {

/// Runs one piece of work at a time on a worker thread. Destroying it cancels the work and waits for it, so declare it
/// after every member that the work touches, and give the work copies of what the window may change.
class Job : public QObject {
    Q_OBJECT

public:
    explicit Job(QObject* parent = nullptr);
    ~Job() override;

    /// `work(const Progress&)` runs on the worker; `done(result)` then runs here, unless it failed or was cancelled.
    /// Work under way is cancelled first.
    template <typename Work, typename Done>
    void start(Work work, Done done) {
        cancel();
        startNext(std::move(work), std::move(done));
    }

    /// Like `start`, but lets work under way finish. Only the newest request waits, which suits following a drag.
    template <typename Work, typename Done>
    void startNext(Work work, Done done) {
        enqueue([work = std::move(work), done = std::move(done)](const Progress& progress) mutable -> Finish {
            if constexpr (std::is_void_v<decltype(work(progress))>) {
                work(progress);
                return done;
            } else {
                auto result = std::make_shared<decltype(work(progress))>(work(progress));
                return [done, result]() mutable { done(std::move(*result)); };
            }
        });
    }

    /// From the work: runs `update` on the window's thread, in order and before `done`.
    void post(std::function<void()> update);

    void cancel();
    [[nodiscard]] bool isRunning() const { return worker_.joinable(); }

signals:
    void runningChanged(bool running);
    void progressed(double fraction, const QString& stage);
    void failed(const QString& message);
    void posted(QPrivateSignal);

private:
    using Finish = std::function<void()>;
    using Task = std::function<Finish(const Progress&)>;
    void enqueue(Task task);
    void launch();
    void deliver();
    void finish(const Finish& outcome);

    std::thread worker_;
    Progress progress_;
    Task waiting_;
    /// Qt's own queue would do, but the thread sanitizer cannot see its lock.
    std::mutex mailMutex_;
    std::deque<std::function<void()>> mail_;
};

/// Shows a job's progress with a Cancel button while it runs, and its error if it fails.
class JobBar : public QWidget {
public:
    explicit JobBar(Job& job);
};

}  // namespace sightline
