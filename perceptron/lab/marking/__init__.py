"""Handing in and marking: `gathering` finds the codes, `hand_in` reads one, `marks` judges them."""
