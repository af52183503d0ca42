"""A run as Python that is worth reading: a script or a notebook that needs numpy and matplotlib.

Whatever comes from the scene enters the code through `repr` or `literal`, so it can't become code.
"""
