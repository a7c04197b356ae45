// The fields of the inspector and the keys of a project file.
#include "scene/model/scene.h"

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
           SettingList{Setting("shape", enumTarget(&shape), "Shape", "What kind of real object this is.")
                           .oneOf({"car", "pedestrian", "bin", "sign", "imported"}),
                       scaleSetting(&scale), Setting("hazard", &hazard, "Hazard", "Holograms must not hide it."),
                       Setting("model", &modelFile, "Model", "The glTF, GLB or OBJ file of an imported shape.")};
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
        Setting("ground", enumTarget(&ground), "Ground", "What is painted on the ground.").oneOf({"crossing", "grid"})};
}

}  // namespace sightline
