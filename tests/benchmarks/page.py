"""What the page costs: the bytes of its first load, and the calls that a written score awaits."""

from tests.benchmarks.report import row
from tests.page.driver import AGAINST_A_BOT, PHONE, REAL, Visitor, chromium
from tests.servers import serving

ENTRIES = [("Ones", 3), ("Full house", 25), ("Chance", 22), ("Yahtzee", 0)]


def page():
    with serving() as server, chromium() as browser:
        first_load(Visitor(browser.new_context(**PHONE), server.url))
        context = browser.new_context(**PHONE, reduced_motion="reduce", service_workers="block")
        visitor = Visitor(context, server.url)
        written = scores_written_at_once(visitor.resume(REAL))
        calls = calls_for_each_move(visitor.resume(AGAINST_A_BOT))
    row(
        f"scores shown and saved with no reply, of {len(written)}",
        [100 * sum(written) / len(written)],
        "%",
        at_least=100,
    )
    row("most calls for a move with a bot, hints and the bar", [max(calls)], "")


def first_load(visitor):
    requests, sent = visitor.first_load()
    unpacked = sum(len(request.response().body()) for request in requests)
    row(
        f"the page's first load, {len(requests)} replies with headers",
        [sent / 1000],
        "KB",
        at_most=200,
    )
    row("  their bodies, uncompressed", [unpacked / 1000], "KB")


def scores_written_at_once(visitor):
    """For each score, whether it is on the sheet and in storage while every call is held."""
    visitor.settle().page.route("**/v1/**", lambda route: None)
    outcomes = []
    for count, (box, points) in enumerate(ENTRIES, 1):
        visitor.write("North", box, points)
        is_shown = visitor.cell("North", box).inner_text().strip() == str(points)
        outcomes.append(is_shown and len(visitor.cards()[0]) == count)
    visitor.page.unroute_all(behavior="ignoreErrors")
    return outcomes


def calls_for_each_move(visitor):
    counts = []
    for control in ["Throw", "Throw again", visitor.offered()] * 3:
        visitor.settle().calls()
        visitor.tap(control)
        counts.append(len(visitor.settle().calls()))
    return counts
