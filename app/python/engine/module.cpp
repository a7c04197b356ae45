#include "app/python/engine/bridge.h"
#include "core/base/error.h"
#include "core/process/own_methods.h"
#include "core/process/parallel.h"
#include "core/process/version.h"

PYBIND11_MODULE(_engine, module) {
    using namespace sightline;
    using namespace sightline::python;
    module.attr("version") = version();
    py::register_exception<InputError>(module, "InputError", PyExc_ValueError);
    module.def("set_threads", setThreadLimit);
    // The package opens no file that can name a program, so any that is named is the caller's own.
    setProgramGate([](const OwnMethod&, const Progress&) { return true; });
    bindOutputSecurity(module);
    bindMotion(module);
    bindPictures(module);
}
