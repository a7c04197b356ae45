#pragma once

#include <pybind11/pybind11.h>

#include <span>

#include "core/base/progress.h"
#include "core/files/json.h"
#include "core/settings/settings.h"

// How values, settings and long work cross between Python and the engine.
namespace sightline::python {

namespace py = pybind11;
using Shape = std::vector<py::ssize_t>;

/// A NumPy array in C order. It goes through the buffer protocol, which every version of NumPy has.
class Array {
public:
    /// Converts what it is given. A size of −1 in `shape` may be any; otherwise it throws an InputError about `name`.
    Array(const py::handle& values, const char* type, const Shape& shape, const char* name);
    /// Not yet filled.
    Array(const char* type, const Shape& shape);

    template <typename Item>
    [[nodiscard]] std::span<Item> items() const {
        return {static_cast<Item*>(buffer_.ptr), static_cast<std::size_t>(buffer_.size)};
    }
    [[nodiscard]] int size(std::size_t dimension) const { return static_cast<int>(buffer_.shape.at(dimension)); }
    [[nodiscard]] const py::object& object() const { return object_; }

private:
    py::object object_;
    py::buffer_info buffer_;
};

/// A copy of `bytes`, which are in C order.
py::object arrayOf(const void* bytes, const char* type, const Shape& shape);

py::object toPython(const Json& json);

/// Sets each setting that `keywords` names. A value may also be text, as on the command line.
void assign(const SettingList& settings, const py::dict& keywords);

/// A line for each setting, for a docstring.
std::string describeSettings(const SettingList& settings);

/// Runs `work` on another thread, without the GIL. Ctrl+C cancels it, and notices become warnings.
void runInterruptibly(const std::function<void(const Progress&)>& work);

void bindOutputSecurity(py::module_& module);
void bindMotion(py::module_& module);
void bindPictures(py::module_& module);

}  // namespace sightline::python
