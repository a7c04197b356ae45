#include "core/base/notice.h"

#include <mutex>
#include <utility>

namespace sightline {
namespace {

std::mutex noticeMutex;
NoticeListener noticeListener;

}  // namespace

void notify(const std::string& message) {
    const std::lock_guard lock(noticeMutex);
    if (noticeListener) noticeListener(message);
}

NoticeListener listenToNotices(NoticeListener listener) {
    const std::lock_guard lock(noticeMutex);
    return std::exchange(noticeListener, std::move(listener));
}

}  // namespace sightline
