"""The lessons, a TOML file each, and what checks their challenges."""
