#include "widgets/common/job.h"

#include <QProgressBar>
#include <QToolButton>

#include "widgets/common/parts.h"
#include "widgets/common/theme.h"

namespace sightline {

Job::Job(QObject* parent) : QObject(parent) {
    connect(this, &Job::posted, this, &Job::deliver, Qt::QueuedConnection);
}

Job::~Job() {
    cancel();
    if (isRunning()) worker_.join();
}

void Job::post(std::function<void()> update) {
    const std::lock_guard lock(mailMutex_);
    mail_.push_back(std::move(update));
    emit posted(QPrivateSignal());
}

void Job::deliver() {
    std::unique_lock lock(mailMutex_);
    const std::function<void()> update = std::move(mail_.front());
    mail_.pop_front();
    lock.unlock();
    update();
}

void Job::cancel() {
    waiting_ = nullptr;
    progress_.cancel();
}

void Job::enqueue(Task task) {
    waiting_ = std::move(task);
    if (isRunning()) return;
    launch();
    emit runningChanged(true);
}

void Job::launch() {
    progress_ = Progress([this](double fraction, const std::string& stage) {
        post([this, fraction, stage] { emit progressed(fraction, QString::fromStdString(stage)); });
    });
    worker_ = std::thread([this, task = std::exchange(waiting_, nullptr), progress = progress_] {
        Finish outcome;
        try {
            outcome = [done = task(progress), progress] {
                if (!progress.isCancelled()) done();
            };
        } catch (const Cancelled&) {
            outcome = [] {};
        } catch (const std::exception& error) {
            outcome = [this, message = QString(error.what())] { emit failed(message); };
        }
        post([this, outcome] { finish(outcome); });
    });
}

void Job::finish(const Finish& outcome) {
    worker_.join();
    if (waiting_) {
        launch();
    } else {
        emit runningChanged(false);
    }
    outcome();
}

JobBar::JobBar(Job& job) {
    QLabel* stage = plainLabel({}, TextRole::Hint);
    auto* bar = new QProgressBar;
    bar->setRange(0, 1000);
    bar->setTextVisible(false);
    bar->setFixedHeight(6);
    auto* cancel = new QToolButton;
    cancel->setIcon(themedIcon("remove"));
    cancel->setText("Cancel");
    cancel->setToolTip("Cancel");
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(row({bar, cancel}, 0));
    layout->addWidget(stage);
    hide();

    connect(cancel, &QToolButton::clicked, &job, &Job::cancel);
    connect(&job, &Job::runningChanged, this, [this, bar, stage](bool running) {
        bar->setValue(0);
        stage->clear();
        setVisible(running);
    });
    connect(&job, &Job::progressed, this, [bar, stage](double fraction, const QString& text) {
        bar->setValue(qRound(1000 * fraction));
        stage->setText(text);
    });
    connect(&job, &Job::failed, this, [this](const QString& message) { showError(window(), message); });
}

}  // namespace sightline
