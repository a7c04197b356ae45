#include "widgets/classroom/lesson.h"

#include <QDir>
#include <map>

#include "core/files/json.h"
#include "widgets/common/qt_text.h"

namespace sightline {
namespace {

constexpr std::size_t maxLessonItems = 50;

LessonAction readAction(const JsonNode& node) {
    using Kind = LessonAction::Kind;
    static const std::map<std::string, Kind> kinds = {{"example", Kind::Example},
                                                      {"select", Kind::Select},
                                                      {"set", Kind::Set},
                                                      {"press", Kind::Press},
                                                      {"await", Kind::Await}};
    const std::vector<JsonNode> words = node.items(3);
    const auto word = [&](std::size_t i) { return i < words.size() ? qString(words[i].text()) : QString(); };
    return {kinds.at(words.at(0).text()), word(1), word(2)};
}

Lesson readLesson(const JsonNode& root) {
    Lesson lesson = {qString(root["title"].text()), qString(root["summary"].text()), {}};
    for (const JsonNode& node : root["steps"].items(maxLessonItems)) {
        LessonStep step = {qString(node["workspace"].text()), qString(node["text"].text()), {}};
        for (const JsonNode& action : node["do"].items(maxLessonItems)) step.actions.push_back(readAction(action));
        lesson.steps.push_back(std::move(step));
    }
    return lesson;
}

}  // namespace

const std::vector<Lesson>& lessons() {
    static const std::vector<Lesson> all = [] {
        std::vector<Lesson> read;
        for (const QFileInfo& file : QDir(":/lessons").entryInfoList(QDir::Files, QDir::Name)) {
            read.push_back(readLesson(JsonNode::read(toPath(file.filePath()))));
        }
        return read;
    }();
    return all;
}

}  // namespace sightline
