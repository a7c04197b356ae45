#include <Eigen/Cholesky>

#include "privacy/audit/learners.h"

namespace sightline {
namespace {

/// How windows scatter: about their recording's mean, and those means about their person's.
struct Scatter {
    Eigen::MatrixXd ofWindows;
    Eigen::MatrixXd ofRecordings;
    /// The independent observations behind `ofRecordings`.
    double recordingFreedom = 0;
};

struct Means {
    Eigen::RowVectorXf overall;
    /// Both are less `overall`.
    Eigen::MatrixXf ofRecordings;
    Eigen::MatrixXf ofPeople;
};

auto windowsOfRecording(const Examples& examples, std::size_t recording) {
    const int start = recording == 0 ? 0 : examples.ends[recording - 1];
    return examples.windows.middleRows(start, examples.ends[recording] - start);
}

Means meansOf(const Examples& examples) {
    const Eigen::Index width = examples.windows.cols();
    Means means{examples.windows.cast<double>().colwise().mean().cast<float>(),
                Eigen::MatrixXf(examples.ends.size(), width), Eigen::MatrixXf::Zero(examples.people, width)};
    Eigen::ArrayXf weights = Eigen::ArrayXf::Zero(examples.people);
    for (int i = 0; i < std::ssize(examples.ends); ++i) {
        const auto windows = windowsOfRecording(examples, i);
        means.ofRecordings.row(i) = (windows.rowwise() - means.overall).colwise().mean();
        // A longer recording is a better witness, but its windows are far from independent.
        const float weight = std::sqrt(static_cast<float>(windows.rows()));
        means.ofPeople.row(examples.owners[i]) += weight * means.ofRecordings.row(i);
        weights[examples.owners[i]] += weight;
    }
    means.ofPeople.array().colwise() /= weights;
    return means;
}

/// Sums the products of rows with themselves, in batches that are large enough to be quick and can be stopped between.
class ProductSum {
public:
    explicit ProductSum(Eigen::Index width) : batch_(width, batchRows), sum_(Eigen::MatrixXf::Zero(width, width)) {}

    void add(const Eigen::RowVectorXf& row) {
        batch_.col(waiting_++) = row;
        ++count_;
        if (waiting_ == batchRows) flush();
    }

    Eigen::MatrixXd mean() {
        flush();
        return Eigen::MatrixXf(sum_.selfadjointView<Eigen::Lower>()).cast<double>() / std::max(count_, 1.0);
    }

private:
    static constexpr Eigen::Index batchRows = 256;

    void flush() {
        if (waiting_ > 0) sum_.selfadjointView<Eigen::Lower>().rankUpdate(batch_.leftCols(waiting_));
        waiting_ = 0;
    }

    Eigen::MatrixXf batch_;
    Eigen::MatrixXf sum_;
    Eigen::Index waiting_ = 0;
    double count_ = 0;
};

Scatter scatterOf(const Examples& examples, const Means& means, const std::function<bool(int person)>& takesPart) {
    // More windows than this hardly change a covariance.
    constexpr Eigen::Index enoughWindows = 5000;
    const Eigen::Index stride = 1 + examples.windows.rows() / enoughWindows;
    ProductSum windowSum(means.overall.size());
    ProductSum recordingSum(means.overall.size());
    Scatter scatter;
    std::vector<bool> met(examples.people);
    for (int i = 0; i < std::ssize(examples.ends); ++i) {
        const int person = examples.owners[i];
        if (!takesPart(person)) continue;
        examples.checkCancelled();
        const auto windows = windowsOfRecording(examples, i);
        for (Eigen::Index row = i % stride; row < windows.rows(); row += stride)
            windowSum.add(windows.row(row) - means.overall - means.ofRecordings.row(i));
        recordingSum.add(means.ofRecordings.row(i) - means.ofPeople.row(person));
        scatter.recordingFreedom += met[person] ? 1 : 0;
        met[person] = true;
    }
    scatter.ofWindows = windowSum.mean();
    scatter.ofRecordings = recordingSum.mean();
    return scatter;
}

/// Shrunk towards its diagonal, which keeps it invertible when features are constant or outnumber the examples.
Eigen::LLT<Eigen::MatrixXd> factorShrunk(Eigen::MatrixXd covariance, double shrinkage) {
    const Eigen::VectorXd variances = covariance.diagonal();
    covariance *= 1 - shrinkage;
    covariance.diagonal() = variances.array() + 1e-8;
    return Eigen::LLT<Eigen::MatrixXd>(covariance);
}

Scorer discriminants(const Means& means, const Eigen::LLT<Eigen::MatrixXd>& covariance) {
    const Eigen::MatrixXf weights = covariance.solve(means.ofPeople.transpose().cast<double>()).cast<float>();
    const Eigen::RowVectorXf biases = -(means.ofPeople.transpose().array() * weights.array()).colwise().sum() / 2;
    return [weights, biases, centre = means.overall](const WindowTable& windows) -> WindowTable {
        return ((windows.rowwise() - centre) * weights).rowwise() + biases;
    };
}

bool everyone(int /*person*/) {
    return true;
}

constexpr double windowShrinkage = 0.05;

}  // namespace

std::vector<int> Examples::labels() const {
    std::vector<int> labels;
    for (std::size_t i = 0; i < ends.size(); ++i) labels.resize(ends[i], owners[i]);
    return labels;
}

Scorer learnDiscriminants(const Examples& examples) {
    const Means means = meansOf(examples);
    const Scatter scatter = scatterOf(examples, means, everyone);
    return discriminants(means, factorShrunk(scatter.ofWindows + scatter.ofRecordings, windowShrinkage));
}

Scorer learnRecordingDiscriminants(const Examples& examples) {
    const Means means = meansOf(examples);
    const Scatter scatter = scatterOf(examples, means, everyone);
    // The windows' scatter stands in for what few recordings cannot show.
    const double windowShare = static_cast<double>(means.overall.size()) / (4 * scatter.recordingFreedom + 1);
    return discriminants(
        means, factorShrunk(scatter.ofRecordings + std::min(windowShare, 1.0) * scatter.ofWindows, windowShrinkage));
}

Scorer learnEmbedding(const Examples& examples) {
    constexpr int parts = 3;
    const Means means = meansOf(examples);
    const Eigen::Index width = means.overall.size();
    Eigen::MatrixXf weights(width, examples.people);
    for (int part = 0; part < std::min(parts, examples.people); ++part) {
        const Scatter scatter = scatterOf(examples, means, [part](int person) { return person % parts != part; });
        const auto covariance = factorShrunk(scatter.ofWindows + scatter.ofRecordings, 2 * windowShrinkage);
        // The embedding whitens what varies within a person. A window's own length is the same for everyone, so only
        // each person's mean needs scaling.
        for (int person = part; person < examples.people; person += parts) {
            const Eigen::VectorXd embedded =
                covariance.matrixL().solve(means.ofPeople.row(person).transpose().cast<double>());
            weights.col(person) = covariance.matrixU().solve(embedded.normalized()).cast<float>();
        }
    }
    return [weights, centre = means.overall](const WindowTable& windows) -> WindowTable {
        return (windows.rowwise() - centre) * weights;
    };
}

}  // namespace sightline
