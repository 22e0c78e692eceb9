"""Where a tap does what, asked of the app that a page is showing."""

from itertools import product

from textual.geometry import Region

from gofish_tui.ui.art.canvas import Canvas


def app_of(server, name):
    (visit,) = [each for each in server.house.visits if each.arrival.name == name]
    return visit.io.on_resize.__self__._app


def targets_of(app):
    """For each action painted on the screen, the squarest block of cells that all run it."""
    canvas = Canvas(*app.screen.backdrop.outer_size, app.look)
    with app._context():
        app.screen.paint(canvas)
    cells = {}
    for x, y in product(range(canvas.width), range(canvas.height)):
        cells.setdefault(canvas.action_at(x, y), set()).add((x, y))
    return {action: _squarest(own) for action, own in cells.items() if action}


def _squarest(cells):
    """A cell is about twice as high as it is wide."""
    blocks = []
    for x, y in cells:
        if (x - 1, y) not in cells or (x, y - 1) not in cells:
            width, height = 1000, 0
            while (x, y + height) in cells:
                width = next(
                    n for n in range(width + 1) if (x + n, y + height) not in cells or n == width
                )
                height += 1
                blocks.append(Region(x, y, width, height))
    return max(blocks, key=lambda block: (min(block.width, block.height * 2), block.area, block))
