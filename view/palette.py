"""The colours. The hues are those of Okabe and Ito, which colour-blind readers can tell apart."""

PAPER = "#ffffff"
INK = "#1d2330"
MUTED = "#5d6675"
FAINT = "#c3c9d4"
SHADE = "#edf0f5"
ANSWER = "#0b5cad"
FAULT = "#b3261e"

BLUE = "#0072b2"
ORANGE = "#e69f00"
GREEN = "#009e73"
PINK = "#cc79a7"
SKY = "#56b4e9"
RED = "#d55e00"
YELLOW = "#f0e442"
GREY = "#8a919e"

HUES = (BLUE, ORANGE, GREEN, PINK, SKY, RED)

BLACK, WHITE = "#000000", "#fefefe"  # unlike ink and paper, these never swap on a dark page
SLATE = "#46546e"

# The colours that a puzzle's `draw` key may name.
NAMED = {
    "black": BLACK,
    "white": WHITE,
    "grey": GREY,
    "red": "#d62f2f",  # RED is too near ORANGE once both are pale
    "orange": ORANGE,
    "yellow": YELLOW,
    "green": GREEN,
    "blue": BLUE,
    "purple": "#7b52ab",
    "pink": PINK,
    "brown": "#8c5a2b",
}
