#include "privacy/audit/windows.h"

#include <algorithm>
#include <complex>
#include <span>

#include "privacy/audit/body_signals.h"
#include "privacy/motion/even_clock.h"

namespace sightline {
namespace {

constexpr int profileSeconds = 10;
constexpr Eigen::Index profileRows = Eigen::Index{profileSeconds} * BodySignals::rateHz;
/// A shorter recording has no window. A longer one that is under ten seconds is one window.
constexpr Eigen::Index fewestProfileRows = Eigen::Index{2} * BodySignals::rateHz;
constexpr int spectrumRows = 32;
/// The frequency bins at which bands start, and the end of the last.
constexpr std::array bandEdges{1, 2, 3, 5, 8, 12, 17};
constexpr int bandCount = bandEdges.size() - 1;
/// Rows over which velocity is averaged. Noise that covers quick motion cancels over these.
constexpr std::array slowRows{15, 60};
constexpr float missing = std::numeric_limits<float>::quiet_NaN();

using Column = Eigen::Ref<const Eigen::VectorXf>;
using Block = Eigen::Ref<const Eigen::MatrixXf>;

/// Sizes of motion span decades, so they are compared as logarithms.
float logSize(double size) {
    return static_cast<float>(std::log(size + 1e-4));
}

/// Gathers one window's numbers.
class Summary {
public:
    std::vector<float> numbers;

    void addPosture(const Column& signal) {
        keepPresent(signal);
        const Eigen::Map<Eigen::ArrayXf> values(present_.data(), std::ssize(present_));
        numbers.push_back(present_.empty() ? missing : values.mean());
        numbers.push_back(present_.empty() ? missing : logSize(std::sqrt((values - values.mean()).square().mean())));
        numbers.push_back(quantile(0.5));
    }

    void addMotion(const Column& signal) {
        keepPresent(signal.cwiseAbs());
        for (const double share : {0.25, 0.5, 0.9}) numbers.push_back(logSize(quantile(share)));
        keepPresent((signal.tail(signal.size() - 1) - signal.head(signal.size() - 1)).cwiseAbs());
        numbers.push_back(logSize(quantile(0.5)));
    }

    /// `motion` has zeros in its gaps.
    void addRhythm(const Block& motion) {
        const Eigen::MatrixXf gentle = motion.cwiseMax(-3).cwiseMin(3);
        for (const int span : slowRows) {
            Eigen::RowVectorXf size = Eigen::RowVectorXf::Zero(motion.cols());
            const Eigen::Index parts = motion.rows() / span;
            for (Eigen::Index part = 0; part < parts; ++part)
                size += gentle.middleRows(part * span, span).colwise().mean().cwiseAbs();
            for (const float sum : size) numbers.push_back(logSize(sum / static_cast<float>(parts)));
        }
        addSpectra(gentle);
        Eigen::MatrixXf roots = motion.array().sign() * motion.array().abs().sqrt();
        roots.rowwise() -= roots.colwise().mean().eval();
        const Eigen::MatrixXf products = roots.transpose().lazyProduct(roots);
        for (Eigen::Index a = 0; a < products.rows(); ++a) {
            for (Eigen::Index b = 0; b < a; ++b)
                numbers.push_back(products(a, b) / std::sqrt(products(a, a) * products(b, b)));
        }
    }

    template <typename Values>
    void keepPresent(const Values& values) {
        present_.clear();
        for (Eigen::Index i = 0; i < values.size(); ++i) {
            if (!std::isnan(values[i])) present_.push_back(values[i]);
        }
    }

    float quantile(double share) {
        if (present_.empty()) return missing;
        const auto place = present_.begin() + std::lround(share * static_cast<double>(present_.size() - 1));
        std::nth_element(present_.begin(), place, present_.end());
        return *place;
    }

private:
    using Waves = Eigen::Matrix<float, spectrumRows, spectrumRows>;

    /// A Hann-windowed cosine and sine for each frequency bin from 1.
    static Waves makeWaves() {
        Waves waves;
        for (int step = 0; step < spectrumRows; ++step) {
            const double phase = 2 * std::numbers::pi * step / spectrumRows;
            for (Eigen::Index bin = 0; bin < spectrumRows / 2; ++bin) {
                const auto wave = std::polar((1 - std::cos(phase)) / 2, phase * static_cast<double>(bin + 1));
                waves.col(step).segment<2>(2 * bin) = Eigen::Vector2d(wave.real(), wave.imag()).cast<float>();
            }
        }
        return waves;
    }

    /// By Welch's method, as each band's share, since the overall size is noted already.
    void addSpectra(const Eigen::MatrixXf& motion) {
        static const Waves waves = makeWaves();
        for (const auto& signal : motion.colwise()) {
            Eigen::Array<float, spectrumRows, 1> power = Eigen::Array<float, spectrumRows, 1>::Zero();
            for (Eigen::Index start = 0; start + spectrumRows <= signal.size(); start += spectrumRows / 2) {
                const Eigen::Array<float, spectrumRows, 1> part = signal.segment<spectrumRows>(start);
                power += (waves * (part - part.mean()).matrix()).array().square();
            }
            Eigen::Array<float, bandCount, 1> bands;
            for (int band = 0; band < bandCount; ++band) {
                const Eigen::Index first = bandEdges[band] - 1;
                bands[band] = std::log(power.segment(2 * first, 2 * (bandEdges[band + 1] - 1 - first)).sum() + 1e-7F);
            }
            for (const float band : bands) numbers.push_back(band - bands.mean());
        }
    }

    std::vector<float> present_;
};

void addDevice(Summary& summary, const Block& posture, const Block& motion) {
    const std::size_t first = summary.numbers.size();
    const double gaps = motion.col(0).array().isNaN().cast<double>().mean();
    for (const auto& signal : posture.colwise()) summary.addPosture(signal);
    for (const auto& signal : motion.colwise()) summary.addMotion(signal);
    summary.addRhythm(motion.array().isNaN().select(0, motion));
    if (gaps == 1) std::ranges::fill(std::span(summary.numbers).subspan(first), missing);
    summary.numbers.push_back(static_cast<float>(gaps));
}

/// Windows of ten seconds that overlap by half. `describe` gets the first row and the number of rows.
Windows eachWindow(const std::vector<double>& times,
                   const std::function<void(Summary&, Eigen::Index start, Eigen::Index rows)>& describe) {
    Windows windows;
    if (std::ssize(times) < fewestProfileRows) return windows;
    const Eigen::Index rows = std::min(profileRows, std::ssize(times));
    Summary summary;
    for (Eigen::Index start = 0; start + rows <= std::ssize(times); start += profileRows / 2) {
        describe(summary, start, rows);
        windows.ends.push_back(times[start + rows - 1]);
    }
    const Eigen::Index count = std::ssize(windows.ends);
    windows.values = WindowTable::Map(summary.numbers.data(), count, std::ssize(summary.numbers) / count);
    return windows;
}

void addGaps(Summary& summary, std::span<const Sample> samples, Device device) {
    Eigen::Array4f counts = Eigen::Array4f::Zero();
    int run = 0;
    for (std::size_t i = 1; i < samples.size(); ++i) {
        const std::optional<Pose>& pose = samples[i].poses[device];
        const std::optional<Pose>& last = samples[i - 1].poses[device];
        run = pose ? 0 : run + 1;
        const bool repeats = pose && last && pose->position == last->position &&
                             pose->orientation.coeffs() == last->orientation.coeffs();
        counts.head<3>() += Eigen::Array<bool, 3, 1>(!pose, run == 1, repeats).cast<float>();
        counts[3] = std::max(counts[3], static_cast<float>(run));
    }
    for (const float count : counts) summary.numbers.push_back(std::sqrt(count / static_cast<float>(samples.size())));
}

}  // namespace

Windows profileWindows(const Trajectory& trajectory) {
    const BodySignals body(trajectory);
    return eachWindow(body.times, [&](Summary& summary, Eigen::Index start, Eigen::Index rows) {
        for (const Device device : allDevices) {
            const int first = BodySignals::postureStart[device];
            addDevice(summary, body.posture.block(start, first, rows, BodySignals::postureStart[device + 1] - first),
                      body.motion.block(start, Eigen::Index{device} * BodySignals::motionWidth, rows,
                                        BodySignals::motionWidth));
        }
    });
}

int headProfileWidth() {
    Summary summary;
    addDevice(summary, Eigen::MatrixXf::Zero(profileRows, BodySignals::postureStart[LeftHand]),
              Eigen::MatrixXf::Zero(profileRows, BodySignals::motionWidth));
    return static_cast<int>(summary.numbers.size());
}

Windows timingWindows(const Trajectory& trajectory) {
    const std::vector<const Sample*> even = evenRows(trajectory, BodySignals::rateHz);
    std::vector<double> times(even.size());
    std::ranges::transform(even, times.begin(), &Sample::time);
    return eachWindow(times, [&](Summary& summary, Eigen::Index start, Eigen::Index rows) {
        const std::span<const Sample> samples(even[start], even[start + rows - 1] + 1);
        Eigen::VectorXf intervals(samples.size() - 1);
        // To the microsecond, as files hold them, so that the rounding of sums is not taken for a rhythm.
        for (Eigen::Index i = 0; i < intervals.size(); ++i)
            intervals[i] = static_cast<float>(std::round((samples[i + 1].time - samples[i].time) * 1e6) / 1e6);
        summary.addPosture(intervals);
        for (const double share : {0.02, 0.25, 0.75, 0.98, 1.0})
            summary.numbers.push_back(logSize(summary.quantile(share)));
        for (const Device device : allDevices) addGaps(summary, samples, device);
    });
}

}  // namespace sightline
