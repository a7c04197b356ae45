#pragma once

#include <optional>

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/cluster/cluster.h"
#include "core/cluster/packing.h"
#include "core/process/parallel.h"

namespace sightline {

/// `work` for `first`, `first + step` and so on, in parallel. Each InputError's message goes to `faults`,
/// and later pieces are then skipped.
template <typename Result>
void workOnSome(std::vector<Result>& results, std::vector<std::string>& faults, int first, int step,
                const Progress& progress, const std::string& stage, const std::function<Result(int index)>& work) {
    const int count = static_cast<int>(results.size());
    const int own = (count + step - 1 - first) / step;
    std::atomic<int> firstFault = count;
    std::atomic<int> done = 0;
    parallelFor(own, [&](int piece) {
        const int index = first + piece * step;
        if (index > firstFault) return;
        try {
            results[index] = work(index);
        } catch (const InputError& error) {
            faults[index] = error.what();
            firstFault = std::min<int>(firstFault, index);
        }
        progress.report(++done / static_cast<double>(own), stage);
    });
}

inline void raiseFirst(const std::vector<std::string>& faults) {
    for (const std::string& fault : faults) {
        if (!fault.empty()) throw InputError(fault);
    }
}

/// `work(0)` to `work(count − 1)`, in parallel. A fault is that of the first piece that has one, whatever the threads.
template <typename Result>
std::vector<Result> eachOf(int count, const Progress& progress, const std::string& stage,
                           const std::function<Result(int index)>& work) {
    std::vector<Result> results(count);
    std::vector<std::string> faults(count);
    workOnSome(results, faults, 0, 1, progress, stage, work);
    raiseFirst(faults);
    return results;
}

/// The same, shared among the ranks. Every rank gets all the results, which travel by `pack(Packer&, const Result&)`
/// and `unpack(Unpacker&, Result&)`, and any fault, since one that left alone would leave the others waiting.
template <typename Result>
std::vector<Result> spreadWork(const Cluster& cluster, int count, const Progress& progress, const std::string& stage,
                               const std::function<Result(int index)>& work) {
    std::vector<Result> results(count);
    std::vector<std::string> faults(count);
    workOnSome(results, faults, cluster.rank, cluster.size, progress, stage, work);
    if (cluster.size > 1) {
        Packer packer;
        for (int index = cluster.rank; index < count; index += cluster.size)
            pack(packer.put(faults[index]), results[index]);
        const std::vector<std::string> messages = cluster.allGather(packer.bytes());
        for (int rank = 0; rank < cluster.size; ++rank) {
            Unpacker unpacker(messages[rank]);
            for (int index = rank; index < count; index += cluster.size) {
                faults[index] = unpacker.take<std::string>();
                unpack(unpacker, results[index] = {});
            }
        }
    }
    raiseFirst(faults);
    return results;
}

}  // namespace sightline
