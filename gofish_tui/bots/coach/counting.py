"""Proves facts about hidden cards by finding what is true however they could be placed.

A placement is modelled as a network flow. Each rank's unseen copies flow either to the stock, or
through a "holding" (one seat's cards of that rank, which must be fewer than a book) to the hidden
cards that could be that rank. One valid flow is found first. Every other differs from it by cycles,
so a fact is tested by searching for a cycle that would make it false.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Container

from gofish_tui.engine import View

from ..deduction import Deduction
from ..odds import ranks_in_mask, unseen_by_rank

#: A node of the flow network, as (kind, seat, rank or mask of ranks). The kind is "rank" (a rank's
#: unseen copies), "holding" (one seat's hidden copies of a rank), "cards" (a seat's hidden cards
#: that have the same possible ranks) or "stock".
_Node = tuple[str, int, int]
_STOCK_NODE: _Node = ("stock", 0, 0)
_UNLIMITED_CAPACITY = 99


class CardCounter:
    def __init__(self, view: View, deduction: Deduction) -> None:
        #: The residual capacity of each edge: how many more cards could flow along it.
        self._capacity: defaultdict[_Node, dict[_Node, int]] = defaultdict(dict)
        unseen = unseen_by_rank(view, deduction)
        unseen_ranks = sum(1 << rank for rank, copies in enumerate(unseen) if copies)
        wanted = {_STOCK_NODE: view.stock} if view.stock else {}
        for seat, hand in enumerate(deduction.hands):
            if seat == view.seat:
                continue
            most = _UNLIMITED_CAPACITY if hand in deduction.unsettled else view.rules.book_size - 1
            for rank in ranks_in_mask(hand.possible_ranks & unseen_ranks):
                self._add_edge(("rank", 0, rank), ("holding", seat, rank), most - hand.shown[rank])
            for ranks, count in Counter(card & unseen_ranks for card in hand.hidden).items():
                wanted["cards", seat, ranks] = count
                for rank in ranks_in_mask(ranks):
                    self._add_edge(
                        ("holding", seat, rank), ("cards", seat, ranks), _UNLIMITED_CAPACITY
                    )
        for rank in ranks_in_mask(unseen_ranks):
            self._add_edge(("rank", 0, rank), _STOCK_NODE, _UNLIMITED_CAPACITY)
        for rank, copies in enumerate(unseen):
            for _ in range(copies):
                place = self._push_flow(("rank", 0, rank), wanted)
                assert place is not None, "the true placement is always possible"
                wanted[place] -= 1
                if not wanted[place]:
                    del wanted[place]

    def fewest_hidden(self, seat: int, rank: int) -> int:
        """Return the fewest hidden copies of the rank that the seat can hold."""
        source = ("rank", 0, rank)
        holding = ("holding", seat, rank)
        if holding not in self._capacity[source]:
            return 0
        room, copies = self._remove_edge(source, holding)
        while copies and self._push_flow(source, (holding,)):
            room = room + 1
            copies = copies - 1
        self._add_edge(source, holding, room, copies)
        return copies

    def could_have_hidden(self, seat: int, rank: int) -> bool:
        """Return whether any of the seat's hidden cards can be of the rank."""
        source = ("rank", 0, rank)
        holding = ("holding", seat, rank)
        if holding not in self._capacity[source]:
            return False
        room, copies = self._remove_edge(source, holding)
        if room and not copies and self._push_flow(holding, (source,)):
            room = room - 1
            copies = 1
        self._add_edge(source, holding, room, copies)
        return copies > 0

    def _add_edge(self, start: _Node, end: _Node, room: int, flow: int = 0) -> None:
        self._capacity[start][end] = room
        self._capacity[end][start] = flow

    def _remove_edge(self, start: _Node, end: _Node) -> tuple[int, int]:
        return self._capacity[start].pop(end), self._capacity[end].pop(start)

    def _push_flow(self, start: _Node, ends: Container[_Node]) -> _Node | None:
        """Send one unit of flow (one card) from ``start`` to the nearest node in ``ends``.

        Return that node, or None if none can be reached.
        """
        came_from = {start: start}
        queue = deque([start])
        while queue:
            node = queue.popleft()
            for onward, room in self._capacity[node].items():
                if room and onward not in came_from:
                    came_from[onward] = node
                    if onward in ends:
                        self._push_along_path(came_from, onward)
                        return onward
                    queue.append(onward)
        return None

    def _push_along_path(self, came_from: dict[_Node, _Node], node: _Node) -> None:
        while (before := came_from[node]) != node:
            self._capacity[before][node] -= 1
            self._capacity[node][before] += 1
            node = before
