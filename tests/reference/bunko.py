import hashlib


def classify(dice):
    text = "".join(sorted(set(map(str, dice))))
    counts = [list(dice).count(face) for face in range(1, 7)]
    rows = [
        (5 in counts, "five_of_a_kind", "Five of a Kind", 100),
        (text in ("12345", "23456"), "straight", "Straight", 80),
        (any(r in text for r in ("1234", "2345", "3456")), "small_straight", "Small Straight", 70),
        (4 in counts, "four_of_a_kind", "Four of a Kind", 60),
        (3 in counts and 2 in counts, "full_house", "Full House", 50),
        (3 in counts, "three_of_a_kind", "Three of a Kind", 30),
        (counts.count(2) == 2, "two_pair", "Two Pair", 20),
        (2 in counts, "pair", "Pair", 10),
        (True, "nothing", "Nothing", max(dice)),
    ]
    return next(row[1:] for row in rows if row[0])


def score(dice, target, scoring):
    hand, name, bonus = classify(dice)
    matching = [die for die in dice if die == target]
    match_points = {"sum": sum(matching), "count": len(matching)}[scoring]
    return {
        "dice": sorted(dice),
        "target": target,
        "hand": hand,
        "name": name,
        "matches": len(matching),
        "match_points": match_points,
        "bonus": bonus if matching else 0,
        "points": match_points + bonus if matching else 0,
    }


def seeded_dice(seed, blocks):
    digests = b"".join(hashlib.sha256(f"{seed}:{n}".encode()).digest() for n in range(blocks))
    return [byte % 6 + 1 for byte in digests if byte not in (252, 253, 254, 255)]
