#pragma once

#include <functional>
#include <string>

namespace sightline {

/// Tells the user of something amiss that does not stop the work, from deep within it. Any thread may call it.
void notify(const std::string& message);

/// Commands print notices as warnings, and the studio shows them. Without a listener they are dropped.
/// Returns the listener that it replaces.
using NoticeListener = std::function<void(const std::string&)>;
NoticeListener listenToNotices(NoticeListener listener);

}  // namespace sightline
