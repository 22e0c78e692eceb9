"""Large letters, for the title and for a win."""

from .canvas import Canvas

HEIGHT = 5
_LETTERS = {
    "G": (".###.", "#....", "#..##", "#...#", ".###."),
    "O": (".###.", "#...#", "#...#", "#...#", ".###."),
    "F": ("####", "#...", "###.", "#...", "#..."),
    "I": ("###", ".#.", ".#.", ".#.", "###"),
    "S": (".###", "#...", ".##.", "...#", "###."),
    "H": ("#..#", "#..#", "####", "#..#", "#..#"),
    "Y": ("#...#", ".#.#.", "..#..", "..#..", "..#.."),
    "U": ("#..#", "#..#", "#..#", "#..#", ".##."),
    "W": ("#...#", "#...#", "#.#.#", "#.#.#", ".#.#."),
    "N": ("#..#", "##.#", "#.##", "#..#", "#..#"),
    " ": (".",) * HEIGHT,
}


def headline(canvas: Canvas, y: int, words: str, inks: tuple[str, str]) -> None:
    """Two words, centred, in square pixels where the canvas is wide enough."""
    for row in range(HEIGHT):
        lines = [".".join(_LETTERS[letter][row] for letter in word) for word in words.split()]
        scale = 2 if 2 * (sum(map(len, lines)) + 3) <= canvas.width - 2 else 1
        drawn = [line.replace("#", "█" * scale).replace(".", " " * scale) for line in lines]
        canvas.centre(y + row, [(drawn[0], inks[0]), (" " * 3 * scale + drawn[1], inks[1])])
