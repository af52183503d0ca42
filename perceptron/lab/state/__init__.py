"""The scene, which is the whole state; how it changes; and what follows from it."""
