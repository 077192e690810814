"""Bodies that make /v1/verdicts work hard, each as large as the route allows."""

from tests.worst_bodies import LARGE


def file(top, line, lines, bottom=""):
    """That many lines between a top and a bottom. `@` in them grows to fill the route's limit."""
    before, unit, after = line.split("@") if "@" in line else (line, " ", "")
    room = (LARGE - len((top + bottom).encode())) // lines - len(f"{before}{after}\n".encode())
    middle = unit * (room // len(unit.encode())) if "@" in line else ""
    return (top + f"{before}{middle}{after}\n" * lines + bottom).encode()


def different_rerolls(names, cells):
    """Turns whose rerolls are all spelled differently, so that no cache can help."""
    gaps = [f"{number:026b}".replace("0", " ").replace("1", ",") for number in range(9990)]
    rows = [f"{TURN};{cells.format(' 3 4 5' + gap, ' 3 4 5' + gap)}\n" for gap in gaps]
    return f"rolls;{names}\n{''.join(rows)}".encode()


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
    "many unused cells": ("?rerolls=", file(f"rolls{',a' * 40}\n", TURN + ",7" * 40, 9990), 200),
    "many different cells": ("", file(f"rolls{',id' * 29}\n", f"{TURN},{NUMBERS}", 9990), 200),
    "many unused columns": ("", file(f"rolls{',a' * 30_000}\n", TURN + ",-" * 30_000, 16), 200),
    "many doubted cells": ("", file(f"rolls{',a' * 40}\n", TURN + ",7" * 40, 9990), 422),
    "many blank cells": ("", file(f"rolls{',a' * 43}\n", TURN + ",-" * 43, 9990), 200),
    "many empty cells": ("", file(f"rolls{',a' * 87}\n", TURN + "," * 87, 9990), 200),
    "many words before the dice": ("", file("a," * 43 + "rolls\n", "b," * 43 + TURN, 9990), 200),
    "a late doubted cell": (
        "",
        file(f"rolls{',a' * 84}\n", f"{TURN}{',' * 84}\n" * 4 + TURN + "," * 84 + "x", 1990),
        200,
    ),
    "a different doubted column in each row": (
        "",
        f"rolls{',a b' * 15_000}\n{TURN}\n".encode()
        + "".join(f"{TURN}{',' * number}x\n" for number in range(1, 550)).encode(),
        200,
    ),
    "wrapped dice": ("", file("", "c(1)" * 15 + "@()@", 9990), 200),
    "NumPy's dice": ("", file("", "np.int8(1) " * 5 + "@c()@", 9990), 200),
    "dashes": ("", file("", "1.0 - " * 14 + "1,0@ @", 9990), 200),
    "full-width dice": ("", file("", "\uff11,0\u3000" * 5 + TURN[5:] + "@(@", 9990), 200),
    "columns of wrapped floats": (
        "",
        file(f"{FIFTEEN}\n", ";".join(["c(1,0)"] * 14) + ";1", 9990),
        200,
    ),
    "a table of floats": (
        "",
        file(f"|{FIFTEEN.replace(';', '|')}|\n", "|" + '"1,0"|' * 15 + "@ @", 9990),
        200,
    ),
    "different rerolls": ("", different_rerolls("reroll1;reroll2", "c(1,0{});c(2,0{})"), 200),
    "different nested rerolls": ("", different_rerolls("rerolls", "[c(1{}),c(2{})]"), 200),
}
