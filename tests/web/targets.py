"""Where a tap does what, asked of the app that a page is showing."""

from itertools import product

from textual.geometry import Region


def app_of(server, name):
    """None until their screens have started."""
    (visit,) = [each for each in server.game_server.visits if each.credentials.name == name]
    driver = getattr(visit.io.on_resize, "__self__", None)
    return driver and driver._app


def targets_of(app):
    return targets_on(app.screen.backdrop)


def targets_on(stage):
    """For each action painted on it, the squarest block of cells that all run it."""
    with stage.app._context():
        canvas = stage.make_canvas()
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
