#include "app/python/engine/bridge.h"

#include <fmt/format.h>

#include <QString>
#include <cstring>
#include <future>

#include "core/base/error.h"
#include "core/base/notice.h"
#include "core/settings/setting_help.h"

namespace sightline::python {
namespace {

py::object numpyFunction(const char* name) {
    return py::module_::import("numpy").attr(name);
}

/// Notices are raised as warnings by the thread that Python called on.
std::mutex pendingMutex;
std::vector<std::string> pendingNotices;

void raiseNotices() {
    std::unique_lock lock(pendingMutex);
    const std::vector<std::string> notices = std::exchange(pendingNotices, {});
    lock.unlock();
    constexpr int callerOfThePackage = 2;
    for (const std::string& notice : notices) {
        if (PyErr_WarnEx(PyExc_UserWarning, QString::fromStdString(notice).toUtf8().constData(), callerOfThePackage) !=
            0)
            throw py::error_already_set();
    }
}

}  // namespace

Array::Array(const py::handle& values, const char* type, const Shape& shape, const char* name)
    : object_(numpyFunction("ascontiguousarray")(values, type)), buffer_(py::buffer(object_).request()) {
    const auto fits = [](py::ssize_t wanted, py::ssize_t found) { return wanted < 0 || wanted == found; };
    if (std::ranges::equal(shape, buffer_.shape, fits)) return;
    std::vector<std::string> wanted;
    for (const py::ssize_t size : shape) wanted.push_back(size < 0 ? "any" : std::to_string(size));
    throw InputError(fmt::format("{}: expected the shape ({}), found ({})", name, fmt::join(wanted, ", "),
                                 fmt::join(buffer_.shape, ", ")));
}

Array::Array(const char* type, const Shape& shape) {
    py::tuple sizes(shape.size());
    for (std::size_t i = 0; i < shape.size(); ++i) sizes[i] = shape[i];
    object_ = numpyFunction("empty")(sizes, type);
    buffer_ = py::buffer(object_).request(true);
}

py::object arrayOf(const void* bytes, const char* type, const Shape& shape) {
    const Array array(type, shape);
    const auto size = array.object().attr("nbytes").cast<std::size_t>();
    if (size > 0) std::memcpy(array.items<std::byte>().data(), bytes, size);
    return array.object();
}

py::object toPython(const Json& json) {
    return py::module_::import("json").attr("loads")(toText(json));
}

void assign(const SettingList& settings, const py::dict& keywords) {
    const py::object asJson = py::module_::import("sightline._support").attr("as_json");
    for (const auto& item : keywords) {
        const auto key = item.first.cast<std::string>();
        const auto setting = std::ranges::find(settings, key, &Setting::key);
        if (setting == settings.end()) {
            std::vector<std::string> known;
            std::ranges::transform(settings, std::back_inserter(known), &Setting::key);
            throw py::type_error(fmt::format("there is no setting \"{}\"; there are {}", key, fmt::join(known, ", ")));
        }
        try {
            const Json value = JsonNode::parse(asJson(item.second).cast<std::string>(), "its value").json();
            value.is_string() ? setting->setText(value.get<std::string>()) : setting->setValue(value);
        } catch (const InputError& error) {
            throw InputError(key + ": " + error.what());
        }
    }
}

std::string describeSettings(const SettingList& settings) {
    std::string text;
    for (const Setting& setting : settings) text += fmt::format("    {}: {}\n", setting.key, fullHelp(setting));
    return text;
}

void runInterruptibly(const std::function<void(const Progress&)>& work) {
    listenToNotices([](const std::string& notice) {
        const std::lock_guard lock(pendingMutex);
        pendingNotices.push_back(notice);
    });
    const Progress progress;
    std::future<void> done = std::async(std::launch::async, [&] { work(progress); });
    const auto finished = [&] {
        const py::gil_scoped_release unlocked;
        return done.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    };
    while (!finished()) {
        if (PyErr_CheckSignals() == 0) continue;
        const py::error_already_set interruption;
        progress.cancel();
        const py::gil_scoped_release unlocked;
        done.wait();
        throw py::error_already_set(interruption);
    }
    done.get();
    raiseNotices();
}

}  // namespace sightline::python
