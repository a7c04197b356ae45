#include "app/cli/command_line.h"
#include "app/feature.h"

int main(int argc, char** argv) {
    using namespace sightline;
    return runCommandLine(allFeatures().commands, argc, argv).value_or(2);
}
