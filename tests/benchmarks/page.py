"""What the page costs: the bytes of its first load, and the API calls for each move."""

from playwright.sync_api import expect

from tests.benchmarks.report import row
from tests.page.driver import LUCKY, NORTH, PHONE, REAL, SOUTH, Visitor, chromium
from tests.servers import serving

ROUNDS = 3


def page():
    with serving() as server, chromium() as browser:
        visitor = Visitor(browser.new_context(**PHONE, reduced_motion="reduce"), server.url)
        first_load(visitor)
        calls = [calls_after(visitor, tap) for tap in taps_that_move(visitor)]
    scoring = max(sum(not is_coaching(call) for call in made) for made in calls)
    coaching = max(sum(map(is_coaching, made)) for made in calls)
    row(f"most scoring calls for a tap, of {len(calls)} taps", [scoring], "", at_most=1)
    row("  and for hints and the bar", [coaching], "", at_most=1)


def first_load(visitor):
    visitor.open()
    expect(visitor.page.locator("output")).to_contain_text("Full house")
    sizes = [request.sizes() for request in visitor.requests]
    bodies = sum(size["responseBodySize"] for size in sizes)
    headers = sum(size["responseHeadersSize"] for size in sizes)
    row("the page's first load, uncompressed", [bodies / 1000], "KB", at_most=150)
    row(f"  with the headers of its {len(sizes)} replies", [(bodies + headers) / 1000], "KB")


def taps_that_move(visitor):
    """Yields each control whose tap moves a game on, having made the taps that lead up to it."""
    visitor.resume(LUCKY | {"players": [NORTH, SOUTH | {"bot": "perfect"}]})
    for _ in range(ROUNDS):
        yield from ("Throw", "Throw again", visitor.box())
    visitor.resume(REAL)
    for entry in "Final dice", "Each throw":
        visitor.tap(entry)
        for _ in range(ROUNDS):
            for _ in range(2 if entry == "Each throw" else 1):
                visitor.enter([1, 2, 3, 4])
                yield "Enter 6"
            yield visitor.box()


def calls_after(visitor, tap):
    wait_for_the_coach(visitor)
    visitor.calls()
    visitor.tap(tap)
    wait_for_the_coach(visitor)
    return visitor.calls()


def wait_for_the_coach(visitor):
    visitor.settle()
    expect(visitor.page.locator('.hint[aria-busy="false"]')).to_be_attached()


def is_coaching(call):
    return "include" in call.post_data_json or call.url.endswith(("advice", "forecasts"))
