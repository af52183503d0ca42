"""One colour a concept, for the figures and, through `style_sheet`, for the page."""

from functools import cache

LIGHT = {
    "paper": "#ffffff",
    "ink": "#16191f",
    "quiet": "#555d6b",
    "grid": "#d3d8e0",
    "w": "#00704f",
    "b": "#9b2a8f",
    "focus": "#7a5a00",
    "negative": "#b3164a",
    "class0": "#b84a00",
    "class1": "#0a5dc2",
    "class2": "#5f6b00",
    "class3": "#6b4423",
    "class4": "#00707f",
    "class5": "#5b43b8",
}
DARK = {
    "paper": "#14171c",
    "ink": "#f2f4f8",
    "quiet": "#aab2c0",
    "grid": "#3a414d",
    "w": "#3fdca8",
    "b": "#f093e6",
    "focus": "#ffd84d",
    "negative": "#ff86a8",
    "class0": "#ff9a4d",
    "class1": "#6fb4ff",
    "class2": "#c5d44e",
    "class3": "#d9b896",
    "class4": "#55d3e3",
    "class5": "#b5a3ff",
}
THEMES = {"light": LIGHT, "dark": DARK}

# Classes differ in shape as well as colour: matplotlib's marker, and the same shape as text.
SHAPES = (("^", "▲"), ("o", "●"), ("s", "■"), ("D", "◆"), ("v", "▼"), ("*", "★"), ("P", "✚"))
CLASS_COLOURS = sum(name.startswith("class") for name in LIGHT)


def class_colour(index: int) -> str:
    return f"class{index % CLASS_COLOURS}"


def class_marker(index: int) -> str:
    return SHAPES[index % len(SHAPES)][0]


def class_symbol(index: int) -> str:
    return SHAPES[index % len(SHAPES)][1]


@cache
def rgba(theme: str, colour: str) -> tuple[float, float, float, float]:
    """A colour by name: "w", an opaque tint of it "w:20", or a see-through "w/20" (percent).

    Agg fills opaque areas several times faster than see-through ones.
    """
    name, _, opacity = colour.partition("/")
    name, _, tint = name.partition(":")
    full, paper = (bytes.fromhex(THEMES[theme][key][1:]) for key in (name, "paper"))
    share = float(tint or 100) / 100
    r, g, b = (round(p + share * (f - p)) / 255 for f, p in zip(full, paper, strict=True))
    return r, g, b, float(opacity or 100) / 100


def style_sheet() -> str:
    """The palette as CSS: a variable for each colour, and a class that applies it."""

    def variables(theme: dict[str, str]) -> str:
        return " ".join(f"--{name}: {colour};" for name, colour in theme.items())

    rules = [
        f":root {{ color-scheme: light; {variables(LIGHT)} }}",
        f"@media screen {{ :root[data-theme=dark] {{ color-scheme: dark; {variables(DARK)} }} }}",
        *(f".is-{name} {{ color: var(--{name}); accent-color: var(--{name}); }}" for name in LIGHT),
    ]
    return "\n".join(rules) + "\n"
