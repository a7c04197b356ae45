#pragma once

#include <QFrame>

#include "study/store/session.h"

namespace sightline::study {

/// Page `index` of the session's questions, with any replies that were given before. `replied` gets empty text for
/// what was skipped. Someone who has stopped early may skip anything.
QFrame* questionPage(const Session& session, int index, const std::function<void(const Replies&)>& replied,
                     const std::function<void()>& back);

}  // namespace sightline::study
