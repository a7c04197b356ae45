// A program that embeds the disturber, with no Qt, OpenCV or Embree.
#include "privacy/disturb/disturber.h"

int main() {  // NOLINT(bugprone-exception-escape): an exception should fail the test.
    using namespace sightline;
    Disturber disturber(DisturbSettings{});
    const Pose head{{0, 1.6, 0}, Eigen::Quaterniond::Identity()};
    const std::optional<Pose> released = disturber.disturb({0, {head, {}, {}}}).poses[Head];
    const double offset = released ? (released->position - head.position).norm() : 0;
    return offset > 0 && offset < 1 ? 0 : 1;
}
