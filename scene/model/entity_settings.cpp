// The fields of the inspector and the keys of a project file.
#include "scene/model/scene.h"
#include "scene/world/world.h"

namespace sightline {
namespace {

Setting coordinate(const std::string& key, double* value, const std::string& label, const std::string& help) {
    return Setting(key, value, label, help).in("m").between(-maxCoordinate, maxCoordinate);
}

Setting angle(const std::string& key, double* value, const std::string& label, const std::string& help) {
    return Setting(key, value, label, help).in("°").between(-360, 360);
}

Setting scaleSetting(double* scale) {
    return Setting("scale", scale, "Scale", "Size, as a multiple of the usual one.")
        .in("×")
        .between(minEntityScale, maxEntityScale);
}

Setting sideSetting(const std::string& key, double* metres, const std::string& label) {
    return Setting(key, metres, label, "At scale 1. With 0 the shape keeps its own.")
        .in("m")
        .between(0, maxObjectMetres)
        .advanced();
}

Setting timeSetting(const std::string& key, Setting::Target seconds, const std::string& label,
                    const std::string& help) {
    return Setting(key, std::move(seconds), label, help).in("s").between(0, maxSeconds).advanced();
}

}  // namespace

SettingList Entity::describe() {
    return {Setting("name", &name, "Name", "Shown in the viewport and the tables."),
            coordinate("x", &position.x(), "X", "Position to the east."),
            coordinate("y", &position.y(), "Y", "Height above the ground."),
            coordinate("z", &position.z(), "Z", "Position to the south."),
            angle("yaw", &angles.yaw, "Yaw", "Turn to the left; 0 faces north."),
            angle("pitch", &angles.pitch, "Pitch", "Tilt upwards.").advanced(),
            angle("roll", &angles.roll, "Roll", "Lean to the left.").advanced()};
}

SettingList RealObject::describe() {
    return Entity::describe() +
           SettingList{
               Setting("shape", enumTarget(&shape), "Shape", "What kind of real object this is.")
                   .oneOf(objectShapeNames()),
               scaleSetting(&scale),
               Setting("hazard", &hazard, "Hazard", "Holograms must not hide it."),
               Setting("model", &modelFile, "Model", "The glTF, GLB or OBJ file of an imported shape."),
               sideSetting("width", &size.x(), "Width"),
               sideSetting("height", &size.y(), "Height"),
               sideSetting("length", &size.z(), "Length"),
               timeSetting("appears", &appears, "Appears", "It is not there before this time."),
               timeSetting("vanishes", &vanishes, "Vanishes", "It is not there after this time. With auto it stays.")};
}

SettingList Hologram::describe() {
    return Entity::describe() +
           SettingList{
               Setting("shape", enumTarget(&shape), "Shape", "What kind of hologram this is.")
                   .oneOf({"advert", "arrow", "message", "balloon"}),
               scaleSetting(&scale),
               Setting("opacity", &opacity, "Opacity", "0 is invisible, and 1 hides what is behind it.").between(0, 1),
               Setting("owner", &owner, "Owner", "The user who placed it.").between(0, maxEntityId),
               Setting("shared", &shared, "Shared", "Every user sees it. Otherwise only its owner does."),
               Setting("threat", enumTarget(&threat), "Threat",
                       "When played: chase a hazard, turn nearly invisible, or flash in size.")
                   .oneOf({"none", "chase", "invisible", "flash"}),
               Setting("text", &text, "Text", "Shown on an advert or a message."),
               Setting("anchor", &anchor, "Anchor", "A user's head or an object, which carries it along.")
                   .between(0, maxEntityId),
               Setting("stays_readable", &staysReadable, "Stays readable",
                       "Where it cannot be moved clear, the guard outlines it instead of hiding it."),
               Setting("priority", &priority, "Priority", "Holograms with a lower one make way for it.")
                   .between(-100, 100)
                   .advanced(),
               Setting("displacement_limit", &displacementLimitDeg, "Move limit", "How far a policy may move it.")
                   .in("°")
                   .between(0, maxDisplacementDeg)
                   .advanced(),
               Setting("picture", &pictureFile, "Picture", "Shown on an advert or a message.").advanced()};
}

SettingList User::describe() {
    return Entity::describe() +
           SettingList{Setting("fov_horizontal", &fovHorizontalDeg, "View width", "Horizontal field of view.")
                           .in("°")
                           .between(10, 150),
                       Setting("fov_vertical", &fovVerticalDeg, "View height", "Vertical field of view.")
                           .in("°")
                           .between(10, 150)};
}

SettingList Scene::describe() {
    return {
        Setting("ground", enumTarget(&ground), "Ground", "What is painted on the ground.").oneOf({"crossing", "grid"}),
        Setting("world", &world, "World",
                "Scenery in users' views: a built-in world or a model file. Measures ignore it.")
            .suggesting(builtInWorldNames()),
        Setting("level", &level, "Level", "Off for a real road, whose ground hides no object.").advanced()};
}

}  // namespace sightline
