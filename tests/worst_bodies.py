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


def file(top, line, lines, bottom=""):
    """That many lines between a top and a bottom. `@` in them grows to fill the route's limit."""
    before, unit, after = line.split("@") if "@" in line else (line, " ", "")
    room = (LARGE - len((top + bottom).encode())) // lines - len(f"{before}{after}\n".encode())
    middle = unit * (room // len(unit.encode())) if "@" in line else ""
    return (top + f"{before}{middle}{after}\n" * lines + bottom).encode()


TURN = "1" * 15
FIVE = "d1,d2,d3,d4,d5"
NUMBERS = ",".join(map(str, range(70, 99)))
FIFTEEN = ";".join(f"d{number}" for number in range(1, 16))
# Bodies for /v1/verdicts, each with its query and the status of its reply.
AWKWARD_FILES = {
    "endless headers": ("?dice=a", file("", "a", LARGE // 2), 413),
    "endless quotes": ("", file("", '#,a","', LARGE // 7), 413),
    "wrapping quotes": ("", file("", '#,a","@,a@', 29_000), 422),
    "repeated headers": ("?dice=a", file("a\n12345\n", "A", 29_990), 200),
    "repeated wide headers": ("", file(f"{FIVE}\n1,2,3,4,5\n", f"{FIVE}@,@", 29_990), 422),
    "comments above": ("", file("", "# @a,b;c\td @", 29_990, "12345"), 200),
    "comments below": ("", file(f"# {FIVE}\n1,2,3,4,5\n", "# @d1,@", 29_990), 422),
    "short comments below": ("", file(f"# {FIVE}\n1,2,3,4,5\n", "# dice", 29_990), 422),
    "long titles": ("", file("", '"ab"@,a;b\tc @', 990, "12345"), 422),
    "many titles": ("", file("", '"ab",c;d\te ' * 8, 990, "12345"), 200),
    "titles of floats": ("", file("", "ab @1.0,0 @", 9990, "dice\n12345"), 422),
    "titles of ligatures": ("", file("", "a,b;c\td @\ufdfa@", 6, "dice\n12345"), 422),
    "titles of accents": ("", file("", "a,b;c\td @\u0301\u0316@", 9, "12345"), 422),
    "rows of words": ("", file("12345\n", '"a"@,d;b\tc @', 9990), 422),
    "short rows of words": ("", file("12345\n", '"a",d1,d;b\tc 1.0,0', 9990), 422),
    "full-width rows": ("", file("12345\n", "\uff11@1;@x", 9990), 422),
    "rows of floats": ("", file("12345\n", "@1.0,0 @", 9990), 422),
    "rows with bad rerolls": ("", file("rolls,reroll1\n12345\n", f"{TURN},@1 @x", 9990), 422),
    "rows with a name in them": ("", file(f"rolls{',a' * 30_000}\n12345\n", "7,dice", 1990), 200),
    "a long name": (f"?dice={'a' * 8000}", file(f"{'a' * 8000}\n12345\n", "@b @", 9990), 422),
    "columns of floats": ("", file(f"{FIFTEEN}\n", ";".join(["1,0"] * 15) + "@ @", 9990), 200),
    "floats among bad rows": (
        "",
        file(f"{FIFTEEN}\n", (";".join(["1,0"] * 15) + "\n") * 4 + '"a";' + "d1;1,0x;" * 11, 1990),
        200,
    ),
    "the most bad rows": ("", file("12345\n", '"a",d1,' + "1.0,0 b;" * 11, 1990), 200),
    "many unused cells": ("", file(f"rolls{',a' * 40}\n", TURN + ",7" * 40, 9990), 200),
    "many different cells": ("", file(f"rolls{',a' * 29}\n", f"{TURN},{NUMBERS}", 9990), 200),
    "many unused columns": ("", file(f"rolls{',a' * 30_000}\n", TURN + ",7" * 30_000, 16), 200),
}
