"""Where a tap does what, asked of the app that a page is showing."""

from itertools import product

from textual.geometry import Region

from gofish_tui.ui.go_fish.game_table import GameTable
from gofish_tui.ui.table_kit.piece import PieceGroup


def app_of(server, name):
    """None until their screens have started."""
    (visit,) = [each for each in server.game_server.visits if each.credentials.name == name]
    driver = getattr(visit.io.on_resize, "__self__", None)
    return driver and driver._app


def targets_of(app):
    """A seat's action is given as ``ask(n)``, for the nth opponent from the left."""
    targets = targets_on(app.screen.backdrop)
    for table in app.screen.query(GameTable):
        for order, seat in enumerate(table.scene.others):
            if region := targets.pop(f"ask_seat({seat})", None):
                targets[f"ask({order})"] = region
    return targets


def targets_on(stage):
    """For each action painted on it or on its pieces, the squarest block of cells that run it."""
    cells = {}
    with stage.app._context():
        for point, action in _actions(stage, stage.outer_size.region).items():
            cells.setdefault(action, set()).add(point)
    return {action: _squarest(own) for action, own in cells.items()}


def _actions(stage, place):
    """By cell. A click goes to the topmost piece there, and from that only to those round it."""
    actions = {}
    for region, action in stage.picture(place.size).click_areas:
        actions |= dict.fromkeys(_cells(region.translate(place.offset).intersection(place)), action)
    if not isinstance(stage, PieceGroup):
        return actions
    on_pieces = {}
    for child, region in stage.place_children(place.size).items():
        if region and child.is_attached and child.display:
            region = region.translate(place.offset)
            for cell in _cells(region):
                on_pieces.pop(cell, None)
            on_pieces |= _actions(child, region)
    return actions | on_pieces


def _cells(region):
    return product(region.column_range, region.line_range)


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
