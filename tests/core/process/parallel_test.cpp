#include "core/process/parallel.h"

#include <QDeadlineTimer>
#include <QThread>
#include <atomic>

#include "tests/support/test.h"

namespace sightline {

class ParallelTest : public QObject {
    Q_OBJECT

private slots:
    void aNestedLoopIsWholeThoughItsNeighbourThrows() {
        if (threadLimit() < 2) QSKIP("needs two threads");
        constexpr int count = 100;
        std::atomic<int> done = 0;
        const auto outer = [&](int index) {
            if (index == 0) {
                return parallelFor(count, [&](int) {
                    ++done;
                    QThread::msleep(1);
                });
            }
            for (const QDeadlineTimer limit(5000); done == 0 && !limit.hasExpired();) QThread::yieldCurrentThread();
            throw std::runtime_error("cancelled");
        };
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, parallelFor(2, outer));
        QCOMPARE(done.load(), count);
    }
};

SIGHTLINE_TEST(ParallelTest)

}  // namespace sightline

#include "parallel_test.moc"
