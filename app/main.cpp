#include "app/cli/command_line.h"
#include "app/feature.h"
#include "app/studio/studio_command.h"

int main(int argc, char** argv) {
    using namespace sightline;
    return runCommandLine(allFeatures().commands, studioCommand(), argc, argv);
}
