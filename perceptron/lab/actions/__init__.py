"""What the page can ask for. The action "play.step" is the function `step` in `play.py`.

Each takes the lab and the action's own arguments, and may raise an InputError.
"""
