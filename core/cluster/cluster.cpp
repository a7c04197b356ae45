#include "core/cluster/cluster.h"

#include <cstdlib>

#include "core/process/module.h"

namespace sightline {

Cluster launchedCluster() {
    Cluster cluster;
    // Set by Open MPI's mpirun, and by Slurm's srun with PMIx.
    if (std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("PMIX_RANK") != nullptr) {
        moduleFunction<void(Cluster&)>("sightline_mpi", "sightlineJoinCluster")(cluster);
    }
    return cluster;
}

}  // namespace sightline
