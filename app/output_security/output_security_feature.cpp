#include "app/feature.h"
#include "app/output_security/commands.h"
#include "widgets/train/train_workspace.h"

namespace sightline {

Feature outputSecurityFeature() {
    return {{{"train", "Train an AR output policy by federated PPO", trainPolicyCommand},
             {"evaluate", "Measure how well an AR output policy keeps hazards in sight", evaluatePolicyCommand},
             {"compare-policies", "Tabulate AR output policies by scenario, with intervals over seeds",
              comparePoliciesCommand},
             {"plot-runs", "Save the plots of training runs as PDF, SVG, PNG and CSV", plotRunsCommand, true},
             {"export-episode", "Write an episode of a scenario as a project, to edit or render", exportEpisodeCommand},
             {"export-policy", "Write a trained policy as an ONNX model", exportPolicyCommand},
             {"reproduce-output-security", "Reproduce the AR paper's figures over several seeds",
              reproduceOutputSecurityCommand, true}},
            {{"train", "Train", [](Document& document) -> Workspace* { return new TrainWorkspace(document); }}}};
}

}  // namespace sightline
