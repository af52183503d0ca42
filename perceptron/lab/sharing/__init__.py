"""A scene on its way out and back in: links, scene files and exports."""
