"""What the benchmark measures on: a campaign of any length, and plain-text ledgers with as many transactions."""

import random
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import count, islice, product

PARTY = ("Ann", "Bors", "Cade", "Dunn", "Edda", "Finn")
COVERED = ("torso", "left arm", "right arm", "left leg", "right leg")
ORCS = ("Orc 1", "Orc 2", "Orc 3")
FIGHTS_PER_SESSION = 3


def campaign(entries: int) -> str:
    """Six characters fight three new foes at a time, with every roll typed, up to the end of a fight's aftermath."""
    dice, fights = random.Random(2013), count()
    lines = [f"add {name} con 10 hp 40 level 4 wearing leather" for name in PARTY]
    while len(lines) < entries:
        lines += _fight(next(fights), dice)
    return "\n".join(lines) + "\n"


def _fight(number: int, dice: random.Random) -> Iterator[str]:
    def d(sides: int) -> int:
        return dice.randint(1, sides)

    patient, session = dice.choice(PARTY), divmod(number, FIGHTS_PER_SESSION)
    yield from [f"session Evening {session[0] + 1}"] * (session[1] == 0)
    yield from ("add Orc count 3 foe hp 12", f"fight Raid {number + 1}")
    yield f"hit {patient} by Orc 1 with sword at head for {d(6)}"
    for orc, hero in zip(ORCS, dice.choices(PARTY, k=len(ORCS)), strict=True):
        yield f"hit {hero} by {orc} with axe at {dice.choice(COVERED)} for 1d6 damage={d(6)}"
        yield f"hit {orc} by {hero} with spear for 2 critical={d(4)}"
        yield f"spend critical damage, minor prone extra={d(6)} death={d(20)}"
        yield f"hit {orc} by {hero} with sword for 10"
    yield f"end adversity={10 + d(8)} hours={d(6)}"
    yield from (f"bandage {patient} bandage={4 + d(2)}", f"day dawn={4 + d(2)}", f"stitch {patient} leech 2")
    yield from ("heal party for 40", f"repair {dice.choice(PARTY)}")


def six_bleeding() -> str:
    blows = [f"hit {name} with sword at head for 2" for name in PARTY]
    return "\n".join([*blows, "end adversity=18,18,18,18,18,18 hours=1,2,3,4,5,6"])


def stat_blocks(creatures: int) -> str:
    """A Markdown bestiary of about 500 bytes to a creature."""
    names = ("".join(letters).title() for letters in product("bdgkmprt", "aeiou", "bdgkmprt", "aeiou", ("x", "th")))
    prose = "It wades among the reeds at dusk, and hates lanterns. " * 7
    table = "| Armour Class | 7 [12] |\n|---|---|\n| Hit Dice | 2 (9hp) |\n| Movement | 120' (40') |\n| Morale | 7 |"
    return "".join(f"## Marsh {name}\n\n{prose}\n\n{table}\n\n" for name in islice(names, creatures))


def ledgers(transactions: int) -> tuple[str, str]:
    """The same two-posting transactions for hledger and for beancount."""
    dice, start = random.Random(2013), date(2016, 1, 1)
    accounts = [f"Expenses:{name}" for name in PARTY]
    journal, beans = [], [f"{start} open {account}" for account in (*accounts, "Assets:Purse")]
    for number in range(transactions):
        day = start + timedelta(days=number // 8)
        postings = f"\n  {dice.choice(accounts)}  {dice.randint(1, 40)} GP\n  Assets:Purse\n"
        journal.append(f"{day} Entry {number}{postings}")
        beans.append(f'{day} * "Entry {number}"{postings}')
    return "\n".join(journal), "\n".join(beans)
