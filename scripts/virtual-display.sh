#!/usr/bin/env bash
# Runs a command on a fresh Xvfb display with software OpenGL.
exec env QT_QPA_PLATFORM=xcb LIBGL_ALWAYS_SOFTWARE=1 xvfb-run -a -s '-screen 0 1920x1200x24 -noreset' "$@"
