"""The costliest bodies that we know, each filling its route's limit."""

SMALL, LARGE = 2**16, 2**20
BATCH, GAMES, TOTALS = "/v1/hands/batch", "/v1/scorecards/games", "/v1/scorecards/totals"
TURNS = "/v1/turns/batch"
INVALID, MALFORMED = (400, "invalid-request"), (400, "malformed-json")
PLAYER = '{"ruleset":"yahtzee","players":[{"name":"a","turns":['


def filled(limit, opening, item, closing):
    """As many of `item` as fit; `#####` in it becomes a serial number."""
    count = (limit - len(opening + closing)) // (len(item) + 1)
    items = ",".join(item.replace("#####", f"{number:05x}") for number in range(count))
    return (opening + items + closing).encode()


WORST_BODIES = {
    "10,000 bad hands": (BATCH, filled(120_000, '{"hands":[', "[7,7,7,7,7]", "]}"), *INVALID),
    "bad hands": (BATCH, filled(LARGE, '{"hands":[', "[7,7,7,7,7]", "]}"), *INVALID),
    "good hands": (BATCH, filled(LARGE, '{"hands":[', "[1,2,3,4,5]", "]}"), *INVALID),
    "empty hands": (BATCH, filled(LARGE, '{"hands":[', "[]", "]}"), *INVALID),
    "one long hand": (BATCH, filled(LARGE, '{"hands":[[', "7", "]]}"), *INVALID),
    "unknown keys": (BATCH, filled(LARGE, "{", '"#####":0', "}"), *INVALID),
    "a late repeated key": (BATCH, filled(LARGE, "{", '"#####":0', ',"00000":0}'), *INVALID),
    "a repeat behind lists": (BATCH, filled(LARGE, '{"a":[', "[7,7,7,7,7]", '],"a":0}'), *INVALID),
    "deep lists": (BATCH, b"[" * (LARGE // 2) + b"]" * (LARGE // 2), *MALFORMED),
    "deep objects": (GAMES, b'{"a":' * (LARGE // 5), *MALFORMED),
    "many deep lists": (BATCH, filled(LARGE, "[", "[" * 150 + "]" * 150, "]"), *INVALID),
    "bad turns": (GAMES, filled(LARGE, PLAYER, '{"box":1000}', "]}]}"), *INVALID),
    "unknown keys in a turn": (GAMES, filled(LARGE, PLAYER + "{", '"#####":0', "}]}]}"), *INVALID),
    "endless turns": (
        GAMES,
        filled(LARGE, PLAYER, '{"dice":[1,1,1,1,1],"box":""}', "]}]}"),
        422,
        "unknown-box",
    ),
    "endless throws": (
        GAMES,
        filled(LARGE, PLAYER, '{"throws":[{"dice":[1,1,1,1,1]}],"box":""}', "]}]}"),
        422,
        "unknown-box",
    ),
    "bad scores": (
        TOTALS,
        filled(SMALL, '{"ruleset":"","card":{"boxes":{', '"#####":-1', "}}}"),
        *INVALID,
    ),
    "bad batched turns": (
        TURNS,
        filled(LARGE // 8, '{"turns":[', '{"rolls":[7,7,7,7,7,7,7,7]}', "]}"),
        *INVALID,
    ),
    "unknown keys in a batched turn": (
        TURNS,
        filled(LARGE, '{"turns":[{', '"#####":0', "}]}"),
        *INVALID,
    ),
    "titles of a table": ("/v1/verdicts", b"a\n" * (LARGE // 2), 413, "too-large"),
    "bad rows": ("/v1/verdicts", b"7\n" * (LARGE // 2), 413, "too-large"),
    "titles": ("/v1/verdict", b"a\n" * (SMALL // 2), 422, "unreadable-rolls"),
    "one long run": ("/v1/verdict", b"a" + b"1" * (SMALL - 2) + b"7", 422, "unreadable-rolls"),
    "one long number": ("/v1/verdict", b"1" * (SMALL - 1) + b"e", 422, "unreadable-rolls"),
}
