#pragma once

#include <functional>
#include <string>
#include <vector>

namespace sightline {

/// The processes that share a run. By default there is only this one.
struct Cluster {
    int rank = 0;
    int size = 1;
    /// Every process calls it with its own bytes, and gets those of all, in order of rank.
    std::function<std::vector<std::string>(const std::string&)> allGather = [](const std::string& bytes) {
        return std::vector{bytes};
    };
};

/// All the ranks if an MPI launcher started this process, otherwise this process alone. MPI is loaded only in the first
/// case.
Cluster launchedCluster();

}  // namespace sightline
