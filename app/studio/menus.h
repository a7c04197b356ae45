#pragma once

namespace sightline {

class MainWindow;

void addMenus(MainWindow& window);

}  // namespace sightline
