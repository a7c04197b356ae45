#include "app/feature.h"
#include "app/output_security/commands.h"
#include "widgets/train/train_workspace.h"

namespace sightline {

Feature outputSecurityFeature() {
    return {{{"train", "Train an AR output policy by federated PPO", trainPolicyCommand},
             {"evaluate", "Measure how well an AR output policy keeps hazards in sight", evaluatePolicyCommand},
             {"export-policy", "Write a trained policy as an ONNX model", exportPolicyCommand},
             {"reproduce-output-security", "Reproduce the AR paper's figures over several seeds",
              reproduceOutputSecurityCommand, true}},
            {{"train", "Train", [](Document& document) -> Workspace* { return new TrainWorkspace(document); }}}};
}

}  // namespace sightline
