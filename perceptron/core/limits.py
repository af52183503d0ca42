"""How large a table, a kernel's degree and a network may be."""

MAX_ROWS = 100_000
MAX_COLUMNS = 1024
MAX_CELLS = 10_000_000
MAX_CLASSES = 100
MAX_DIMENSIONS = 100  # of a hidden target
MAX_BYTES = 20 * 2**20
MAX_DEGREE = 10
MAX_HIDDEN_LAYERS = 2
MAX_HIDDEN_NEURONS = 8  # in one layer
