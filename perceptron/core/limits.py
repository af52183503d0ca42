"""How large a table, and a kernel's degree, may be."""

MAX_ROWS = 100_000
MAX_COLUMNS = 1024
MAX_CELLS = 10_000_000
MAX_CLASSES = 100
MAX_DIMENSIONS = 100  # of a hidden target
MAX_BYTES = 20 * 2**20
MAX_DEGREE = 10
