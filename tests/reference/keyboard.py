"""The keyboard game as a student might write it. The tests break it, one mistake at a time."""

from pathlib import Path


def verdict(dice):
    counts = sorted(dice.count(face) for face in set(dice))
    faces = "".join(str(face) for face in range(1, 7) if face in dice)
    if counts == [5]:
        return "Yahtzee", 50
    if faces in ("12345", "23456"):
        return "Large straight", 40
    if any(run in faces for run in ("1234", "2345", "3456")):
        return "Small straight", 30
    if counts == [1, 4]:
        return "4 of a kind", sum(dice)
    if counts == [2, 3]:
        return "Full house", 25
    if counts == [1, 1, 3]:
        return "3 of a kind", sum(dice)
    return "Chance", sum(dice)


def main():
    print("Welcome to Yahtzee!")
    file = Path(input("What file contains rolls of the dice? "))
    rolls = [int(value) for value in file.read_text().split()]
    dice, used = sorted(rolls[:5]), 5
    for which in "first", "second":
        print(f"Here is your {which} roll:", *sorted(dice))
        answer = input("Which die positions (1-5) would you like to replace? Hit enter if none. ")
        for position in map(int, answer.split()):
            dice[position - 1] = rolls[used]
            used += 1
        dice.sort()
    print("Here is your final roll:", *sorted(dice))
    print("{}. {} points".format(*verdict(dice)))


if __name__ == "__main__":
    main()
