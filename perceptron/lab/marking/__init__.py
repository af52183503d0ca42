"""Handing in and marking: `gathering` finds codes, `hand_in` reads one, `class_marks` marks."""
