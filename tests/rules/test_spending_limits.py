"""A spend is accepted exactly when it keeps within its points, its tier and its caps, as priced here afresh."""

import random
from math import ceil

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.chance import Dice, table_for
from tests.support import Table
from woundbook import Refusal
from woundbook.projections.reference.menu import menu

HARMS = {"minor winded": (1, 1), "major cracked rib": (2, 2), "wound": (2, 4), "extra wound": (3, 4)}
harms = st.tuples(st.sampled_from(list(HARMS)), st.booleans(), st.booleans(), st.integers(0, 7))


def sometimes(most):
    return st.one_of(st.just(0), st.integers(0, most))


@settings(max_examples=600)
@given(
    st.integers(0, 20), st.integers(0, 12), st.one_of(st.just(0), st.integers(1, 45)), st.integers(1, 3),
    st.fixed_dictionaries({
        "critical damage": sometimes(1), "extra critical damage": sometimes(8), "damaging blow": sometimes(6),
        "sunder torso": sometimes(1), "heavy sunder": sometimes(5), "painful": sometimes(5),
    }),
    st.lists(harms, max_size=3),
)  # fmt: skip
def test_no_accepted_spend_exceeds_its_points_tier_or_caps(level, foe_level, sneak, called, times, bought):
    table = Table(
        f"add Wren level {level} backstab {sneak}",
        f"add Foe level {foe_level} wearing plate",
        f"hit Foe by Wren with mace for 1 called={called} {'sneak' * bool(sneak)}",
        dice=Dice(random.Random(0)),
    )
    words = [f"{name} x{n}" for name, n in times.items() if n]
    critical, blows, extra, heavy, painful, sunder = (times[name] for name in sorted(times))
    cost = critical + 2 * extra + blows + sunder + heavy + bool(heavy) + painful + bool(painful)
    for name, grievous, bypass, deep in bought:
        deep *= name.endswith("wound")
        words.append(name + " grievous" * grievous + " armour bypass" * bypass + f" deep {deep}" * bool(deep))
        cost += HARMS[name][0] + grievous * HARMS[name][1] * max(1, ceil(foe_level / 5))
        cost += 2 * bypass + min(deep, 5) + 2 * max(deep - 5, 0)
    names = [name for name, *_ in bought]
    lawful = (
        0 < cost <= sneak + called
        and (sneak or not critical)
        and extra <= 7 * critical
        and blows <= ceil(max(2, level // 2) / 2)
        and max(heavy, painful) <= max(2, level // 2 - 3)
        and (sunder or not heavy)
        and (bought or not painful)
        and ("extra wound" in names) <= names.count("wound") <= 1
    )
    try:
        events = table.play("spend " + ", ".join(words)).step.events
    except Refusal:
        assert not lawful
    else:
        assert lawful and sum(price for _, price in events[0].bill) == cost
        assert table["Foe"].damage <= 1 + 6 * (critical + extra) + max(2, level // 2) * bool(blows)


def test_whatever_the_menu_offers_can_be_bought_at_its_price():
    tried = 0
    for table in (table_for(seed, length) for seed in range(25) for length in range(7, 30, 3)):
        before = table.state
        for offer in (offer for offer in menu(before) if not offer.extra):
            for choice in offer.choices:
                table.state, tried = before, tried + 1
                assert sum(price for _, price in table.play(f"spend {choice}").step.events[0].bill) == offer.cost
    assert tried > 100
