"""Two browsers play, correct, share, save and load at random, beside a model of their games."""

import copy
import json
import random
from dataclasses import dataclass, field
from itertools import count, product

import pytest
from playwright.sync_api import expect

from tests.page.driver import GAME, NORTH, SOUTH

pytestmark = pytest.mark.slow

# So short a card that games end, with boxes in which any dice may go.
BOXES = {"fives": "Fives", "sixes": "Sixes", "choice": "Choice"}
SCORES = {"fives": range(0, 30, 5), "sixes": range(0, 36, 6), "choice": range(5, 31)}
CELLS = list(product(range(2), BOXES))
STEPS = {"write": 6, "enter_dice": 6, "clear": 1, "move": 1, "rename": 1, "undo": 2, "redo": 2}
STEPS |= {"flip_network": 1, "open_any": 2, "send_link": 3, "send_file": 2, "load_old_file": 2}
# What the walk must have met by its end, if it is to show anything.
CASES = {"dice written", "dice left over", "added", "brought up to date", "finished twice"}


@dataclass
class State:
    """What people have entered in one version of a game."""

    game: str
    names: list
    cells: dict  # by player and box: points, or the dice that were written
    tray: tuple  # a player and their dice, or nothing
    past: frozenset = field(default=frozenset(), compare=False)  # the edits that led to it

    @classmethod
    def of(cls, record):
        game = record["game"]
        cells = {
            (player, turn["box"]): tuple(turn["throws"][0]["dice"])
            if "throws" in turn
            else turn["points"]
            for player, turns in enumerate(game["turns"])
            for turn in turns
        }
        tray = game.get("tray") and (
            game["tray"]["player"],
            tuple(filter(None, game["tray"]["throws"][0]["dice"])),
        )
        return cls(record["id"], [one["name"] for one in game["players"]], cells, tray or ())

    def entries(self):
        """A die is the same entry in the tray and in the cell where it is then written."""
        thrown = [(cell[0], dice) for cell, dice in self.cells.items() if isinstance(dice, tuple)]
        thrown += [self.tray] if self.tray else []
        dice = [(player, dice[:end]) for player, dice in thrown for end in range(1, len(dice) + 1)]
        return {(self.game, one) for one in (*enumerate(self.names), *self.cells.items(), *dice)}


class Device:
    def __init__(self, visitor):
        self.visitor = visitor
        self.versions = {}  # by the key under which each is stored
        self.key = None  # of the one that is open
        self.undo, self.redo = [], []
        self.is_offline = False
        visitor.page.route("**/v1/**", lambda r: r.abort() if self.is_offline else r.continue_())

    def stored(self):
        items = self.visitor.page.evaluate("Object.entries(localStorage)")
        return {
            key.removeprefix(GAME): State.of(json.loads(text))
            for key, text in items
            if key.startswith(GAME)
        }

    def open(self, key):
        self.key, self.undo, self.redo = key, [], []
        self.visitor.open(f"#game/{key}")


class Walk:
    """Each step acts on the open game of `self.device`, on the page and in the model."""

    def __init__(self, devices, rng):
        self.devices, self.rng = devices, rng
        self.device = devices[0]
        self.edits = count()
        self.removed = set()  # the entries that someone changed or removed on purpose
        self.files = []
        self.seen = set()

    @property
    def visitor(self):
        return self.device.visitor

    @property
    def state(self):
        return self.device.versions[self.device.key]

    def become(self, state):
        self.removed |= self.state.entries() - state.entries()
        state.past = self.state.past | {next(self.edits)}
        self.device.versions[self.device.key] = state

    def changed(self):
        """Makes a move that can be undone, and returns the state for the caller to edit."""
        self.device.undo.append(self.state)
        self.device.redo.clear()
        return copy.deepcopy(self.state)

    def tap(self, cell):
        self.visitor.tap(self.visitor.cell(self.state.names[cell[0]], BOXES[cell[1]]))

    def fill(self, state, cell, value):
        """A player's new cell ends their turn, whatever is written in it."""
        if cell not in state.cells and state.tray[:1] == cell[:1]:
            state.tray = ()
            self.seen.add("dice written" if isinstance(value, tuple) else "dice left over")
        state.cells[cell] = value
        self.become(state)

    def takes_dice(self, cell):
        player, dice = self.state.tray or (None, ())
        return len(dice) == 5 and cell[0] == player and cell not in self.state.cells

    def write(self):
        cell = self.rng.choice(CELLS)
        old, points = self.state.cells.get(cell), self.rng.choice(SCORES[cell[1]])
        if self.takes_dice(cell):
            self.tap(cell)
            self.fill(self.changed(), cell, self.state.tray[1])
        elif not isinstance(old, tuple) and old != points:
            self.visitor.write(self.state.names[cell[0]], BOXES[cell[1]], points)
            self.fill(self.changed(), cell, points)

    def enter_dice(self):
        if len(self.state.cells) == len(CELLS):
            return
        player = int(self.visitor.page.get_by_label("Whose dice").input_value())
        dice = self.state.tray[1] if self.state.tray else ()
        for _ in range(min(3, 5 - len(dice))):
            dice += (self.rng.randint(1, 6),)
            self.visitor.enter(dice[-1:])
            state = self.changed()
            state.tray = player, dice
            self.become(state)
        if len(dice) == 5:
            self.tap(cell := self.rng.choice([cell for cell in CELLS if self.takes_dice(cell)]))
            self.fill(self.changed(), cell, dice)

    def clear(self):
        if self.state.cells:
            self.tap(cell := self.rng.choice(sorted(self.state.cells)))
            self.visitor.tap("Clear")
            state = self.changed()
            del state.cells[cell]
            self.become(state)

    def move(self):
        """To the same box of the other player, where its score is sure to fit."""
        cells = self.state.cells
        if movable := [(player, box) for player, box in cells if (1 - player, box) not in cells]:
            player, box = self.rng.choice(sorted(movable))
            self.tap((player, box))
            self.visitor.tap("Move")
            self.tap((1 - player, box))
            state = self.changed()
            self.fill(state, (1 - player, box), state.cells.pop((player, box)))

    def rename(self):
        state = copy.deepcopy(self.state)
        state.names[1] = f"South {next(self.edits)}"
        self.visitor.tap(self.state.names[1])
        self.visitor.page.get_by_label("Name of player 2").fill(state.names[1])
        self.visitor.tap("Done")
        self.become(state)

    def travel(self, label, source, sink):
        if source:
            self.visitor.tap(label)
            sink.append(self.state)
            state = copy.deepcopy(source.pop())
            state.names = self.state.names
            self.become(state)

    def undo(self):
        self.travel("Undo", self.device.undo, self.device.redo)

    def redo(self):
        self.travel("Redo", self.device.redo, self.device.undo)

    def flip_network(self):
        self.device.is_offline = not self.device.is_offline
        self.visitor.page.evaluate("dispatchEvent(new Event('online'))")  # to ask again at once

    def open_any(self):
        """Keys are random, so it chooses by what the versions hold."""
        versions = self.device.versions
        self.device.open(self.rng.choice(sorted(versions, key=lambda key: repr(versions[key]))))

    def send_link(self):
        sent, link = self.state, self.visitor.share()
        self.device = next(device for device in self.devices if device is not self.device)
        self.device.is_offline = False
        self.visitor.open("#" + link.partition("#")[2])
        expect(self.visitor.page.locator(".sheet, .saved").first).to_be_visible()
        self.check_arrival([sent])

    def send_file(self):
        self.files.append((self.visitor.save_file(), list(self.device.versions.values())))
        self.open_any()
        self.device = next(device for device in self.devices if device is not self.device)
        self.load(*self.files[-1])

    def load_old_file(self):
        if self.files:
            self.load(*self.rng.choice(self.files))

    def load(self, file, sent):
        said = self.visitor.load_file(file)
        assert ("Loaded" in said) == (self.device.stored() != self.device.versions), said
        self.check_arrival(sent)

    def check_arrival(self, sent):
        before, after = self.device.versions, self.device.stored()
        known = [*before.values(), *sent]
        for key, state in after.items():
            assert state in known, "A state is invented."
            state.past = frozenset().union(*(one.past for one in known if one == state))
            if key not in before or before[key] != state:
                self.seen.add("brought up to date" if key in before else "added")
                assert state not in before.values(), "A version is stored twice."
                earlier = [one for one in before.values() if one.game == state.game]
                assert not any(state.past <= one.past for one in earlier), "A change is undone."
        kept = set().union(*(state.entries() for state in after.values()))
        assert set().union(*(state.entries() for state in known)) - self.removed <= kept
        self.device.versions = after
        self.check_count()
        self.open_any()

    def check_count(self):
        versions = self.device.versions.values()
        finished = [state.game for state in versions if len(state.cells) == len(CELLS)]
        if len(finished) > len(set(finished)):
            self.seen.add("finished twice")
        self.device.is_offline = False
        games = self.visitor.open("#past").page.locator(".records tr", has_text="North")
        expect(games.locator("td:first-of-type")).to_have_text(
            [str(len(set(finished)))] if finished else []
        )

    def step(self):
        if self.rng.random() < 0.3:
            self.device = self.rng.choice(self.devices)
        if not self.device.is_offline:
            self.visitor.settle()  # or the reply that ends a game would move the sheet
        (name,) = self.rng.choices(list(STEPS), list(STEPS.values()))
        getattr(self, name)()
        assert self.device.stored() == self.device.versions, name


def test_no_entry_is_lost_no_game_counts_twice_and_no_throw_is_scored_twice(visit, definitions):
    without = [box["id"] for box in definitions["yacht"]["boxes"] if box["id"] not in BOXES]
    game = {"ruleset": "yacht", "rules": {"without": without}, "players": [NORTH, SOUTH]}
    devices = [Device(visit("desktop").open()) for _ in range(2)]
    for key, device in zip(("one", "other"), devices, strict=True):
        record = {
            "version": 2,
            "id": key,
            "saved": "2026-01-01",
            "game": game | {"turns": [[], []]},
        }
        device.visitor.store(GAME + key, json.dumps(record))
        device.versions = device.stored()
        device.open(key)
        device.visitor.settle()
    walk = Walk(devices, random.Random(37))
    for _ in range(110):
        walk.step()
    assert walk.seen == CASES
