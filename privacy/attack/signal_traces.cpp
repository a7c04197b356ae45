#include "privacy/attack/signal_traces.h"

#include "core/arithmetic/rotations.h"

namespace sightline {
namespace {

template <int Axis>
double coordinate(const Pose& pose, const Pose& /*head*/) {
    return pose.position[Axis];
}

template <double Angles::*Angle>
double angleOf(const Pose& pose, const Pose& /*head*/) {
    return toAngles(pose.orientation).*Angle;
}

template <int Axis, int Sign>
double fromEyes(const Pose& pose, const Pose& head) {
    return Sign * (headingOf(head.orientation).conjugate() * (pose.position - head.position))[Axis];
}

}  // namespace

const std::vector<ReadableSignal>& readableSignals() {
    static const std::vector<ReadableSignal> all = [] {
        std::vector<ReadableSignal> list{{"Head height", "m", Head, coordinate<1>},
                                         {"Head pitch", "°", Head, angleOf<&Angles::pitch>},
                                         {"Head roll", "°", Head, angleOf<&Angles::roll>},
                                         {"Head yaw", "°", Head, angleOf<&Angles::yaw>},
                                         {"Head x", "m", Head, coordinate<0>},
                                         {"Head z", "m", Head, coordinate<2>}};
        for (const Device hand : bothHands) {
            const std::string name = hand == LeftHand ? "Left hand " : "Right hand ";
            list.insert(list.end(), {{name + "up", "m", hand, fromEyes<1, 1>},
                                     {name + "ahead", "m", hand, fromEyes<2, -1>},
                                     {name + "sideways", "m", hand, fromEyes<0, 1>},
                                     {name + "pitch", "°", hand, angleOf<&Angles::pitch>}});
        }
        return list;
    }();
    return all;
}

Trace traceOf(const Trajectory& trajectory, const ReadableSignal& signal) {
    Trace trace;
    for (const Sample& sample : trajectory.samples) {
        const std::optional<Pose>& pose = sample.poses[signal.device];
        const std::optional<Pose>& head = sample.poses[Head];
        trace.times.push_back(sample.time);
        trace.values.push_back(pose && head ? signal.value(*pose, *head) : std::nan(""));
    }
    return trace;
}

}  // namespace sightline
