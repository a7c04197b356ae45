#include <mpi.h>

#include <climits>
#include <memory>
#include <stdexcept>

#include "core/cluster/cluster.h"
#include "core/process/module.h"

namespace sightline {
namespace {

class MpiSession {
public:
    MpiSession() {
        // Worker threads train, and only the one that joined talks to other ranks.
        int provided = 0;
        MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
    }
    MpiSession(const MpiSession&) = delete;
    MpiSession& operator=(const MpiSession&) = delete;

    /// After a failure, finalising would wait for ranks that wait for this one. Leaving without it ends them all.
    ~MpiSession() {
        if (std::uncaught_exceptions() == 0) MPI_Finalize();
    }
};

std::vector<std::string> gatherFromRanks(const std::string& bytes, int ranks) {
    std::vector<std::uint64_t> sizes(ranks);
    const std::uint64_t ownSize = bytes.size();
    MPI_Allgather(&ownSize, 1, MPI_UINT64_T, sizes.data(), 1, MPI_UINT64_T, MPI_COMM_WORLD);
    int ownRank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &ownRank);
    std::vector<std::string> all;
    for (int rank = 0; rank < ranks; ++rank) {
        if (sizes[rank] > INT_MAX) throw std::length_error("one rank's devices exceed 2 GB; use more ranks");
        all.push_back(rank == ownRank ? bytes : std::string(sizes[rank], '\0'));
        MPI_Bcast(all.back().data(), static_cast<int>(sizes[rank]), MPI_BYTE, rank, MPI_COMM_WORLD);
    }
    return all;
}

}  // namespace

SIGHTLINE_MODULE_EXPORT void sightlineJoinCluster(Cluster& cluster) {
    const auto session = std::make_shared<MpiSession>();
    MPI_Comm_rank(MPI_COMM_WORLD, &cluster.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &cluster.size);
    cluster.allGather = [session, ranks = cluster.size](const std::string& bytes) {
        return gatherFromRanks(bytes, ranks);
    };
}

}  // namespace sightline
