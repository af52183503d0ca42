"""Making and serving the static site. Needs only the standard library; never sent to browsers."""
