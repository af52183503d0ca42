"""The pictures: one module a view, all drawn by matplotlib through one pen."""
