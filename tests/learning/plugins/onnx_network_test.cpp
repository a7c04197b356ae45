#include "learning/plugins/onnx_network.h"

#include "tests/support/test.h"

namespace sightline {

/// PyTorch exported these small, untrained models, and expected.json holds what it computed with them.
class OnnxNetworkTest : public QObject {
    Q_OBJECT

    const std::filesystem::path folder_ = test::sourceFolder() / "tests/learning/plugins/models";

private slots:
    void agreesWithPyTorch() {
        const Json expected = JsonNode::read(folder_ / "expected.json").json();
        QCOMPARE(expected.size(), 3);
        OnnxValue rows(3, 88);
        for (Eigen::Index i = 0; i < rows.size(); ++i) rows.data()[i] = std::sin(static_cast<float>(i));
        for (const auto& model : expected.items()) {
            const OnnxValue actions = OnnxNetwork(folder_ / model.key()).run(rows);
            QCOMPARE(actions.size(), 15);
            for (std::size_t i = 0; i < 15; ++i) QCOMPARE_NEAR(actions.data()[i], model.value().at(i), 1e-5);
        }
    }

    void refusesWhatItCannotRun() {
        QVERIFY_REFUSED(OnnxNetwork(folder_ / "sampling.onnx"), "deterministic=True");
        QVERIFY_REFUSED(OnnxNetwork(folder_ / "expected.json"), "not an ONNX model");
        QVERIFY_REFUSED((void)OnnxNetwork(folder_ / "stable-baselines.onnx").run(OnnxValue::Zero(1, 87)), "do not fit");
    }
};

SIGHTLINE_TEST(OnnxNetworkTest)

}  // namespace sightline

#include "onnx_network_test.moc"
