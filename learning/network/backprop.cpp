#include "learning/network/backprop.h"

#include "core/process/module.h"

namespace sightline {

std::unique_ptr<Backprop> makeBackprop(const BackpropBuffers& buffers) {
    static auto* const create =
        moduleFunction<Backprop*(const BackpropBuffers&)>("sightline_learning_torch", "sightlineNewBackprop");
    return std::unique_ptr<Backprop>(create(buffers));
}

}  // namespace sightline
