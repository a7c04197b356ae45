#include <QPointer>

#include "app/compensation/compensation_commands.h"
#include "app/feature.h"
#include "widgets/replay/replay_workspace.h"
#include "widgets/tradeoff/tradeoff_workspace.h"

namespace sightline {
namespace {

/// Carries a clicked point from the trade-off to Replay, which may not have been made yet.
struct ReplayLink {
    QPointer<ReplayWorkspace> workspace;
    ReplaySettings settings;
};

}  // namespace

Feature compensationFeature() {
    const auto link = std::make_shared<ReplayLink>();
    const auto createReplay = [link](Document&) -> Workspace* {
        return link->workspace = new ReplayWorkspace(link->settings);
    };
    const auto createTradeoff = [link](Document&) -> Workspace* {
        auto* workspace = new TradeoffWorkspace;
        QObject::connect(workspace, &TradeoffWorkspace::replayRequested, workspace,
                         [link](const ReplaySettings& settings) {
                             link->settings = settings;
                             if (link->workspace) link->workspace->open(settings);
                         });
        return workspace;
    };
    return {
        {{"compensate", "Redraw one RGB-D picture for another camera", runCompensate},
         {"replay", "Play a recording through the disturber and the compensator, and score or export it", runReplay},
         {"sweep", "Measure privacy against picture quality over mechanisms, levels and worlds", runSweepCommand,
          true}},
        {{"replay", "Replay", createReplay}, {"tradeoff", "Trade-off", createTradeoff}}};
}

}  // namespace sightline
