"""S1-S16: each save table over all its combinations, and each die on every face."""

from itertools import product

import pytest

from tests.support import D6, D20, Table

RESULTS = ("fail", "glance", "pass")


def struck(target="wearing plate, helmet", level=10, blow="mace for 1", first=()):
    """A hit that has earned more points than any test spends."""
    return Table(
        *first,
        f"add Wren level {level} backstab 60",
        f"add Foe foe hp 500 {target}",
        f"hit Foe by Wren with {blow} sneak",
    )


def band(total, target, half_level=5):
    return "fail" if total < target else "glance" if total < target + half_level else "pass"


def test_the_sources_example_a_level_five_backstab_and_a_called_two_make_six(table):
    table.play("add Wren backstab 5", "add Guard foe wearing chain")
    points = table.play("hit Guard by Wren with dagger for 1 backstab called=2").state.points
    assert (points.points, points.tier) == (6, "backstab")


@pytest.mark.parametrize(("critical", "called"), list(product(range(1, 5), range(1, 4))))
@pytest.mark.parametrize(("sheet", "bonus"), [("wearing gorget", 0), ("natural", 1), ("wearing shield", 2)])
def test_points_add_up(table, sheet, bonus, critical, called):
    table.play(f"add Foe {sheet}", f"hit Foe with mace for 1 critical={critical} called={called}")
    assert (table.state.points.points, table.state.points.tier) == (critical + called + bonus, "critical")


def test_points_outlast_a_note_and_nothing_else():
    assert struck().play("note A gasp").state.points
    assert not struck().play("round").state.points


@pytest.mark.parametrize("face", D20)
@pytest.mark.parametrize(
    ("piece", "area", "target"), [("plate", "torso", 8), ("shield", "shield", 11), ("leather", "torso", 12)]
)
def test_sunder(piece, area, target, face):
    (worn,) = struck(f"wearing {piece}").play(f"spend sunder {area} sunder={face}")["Foe"].pieces
    assert (worn.damage, bool(worn.open)) == {"fail": (1, True), "glance": (0, True), "pass": (0, False)}[
        band(face, target)
    ]


def test_three_damage_levels_ruin_the_whole_piece():
    table = struck().play("spend sunder torso, sunder left arm, sunder right arm sunder=1,1,1")
    assert table["Foe"].pieces[0].ruined and not table["Foe"].protection("left leg") and table["Foe"].ac == 9


@pytest.mark.parametrize(("distance", "direction"), list(product(range(1, 4), range(1, 9))))
def test_a_helmet_flies_whole(distance, direction):
    table = struck("touch 2 wearing helmet")
    table.play(f"spend sunder head drop sunder=1 distance={distance} direction={direction}")
    compass = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
    assert (table.step.events[-1].tiles, table.step.events[-1].direction) == (2 * distance, compass[direction - 1])
    assert (table["Foe"].pieces[0].worn, table["Foe"].pieces[0].damage) == (False, 0)


@pytest.mark.parametrize("face", D20)
@pytest.mark.parametrize(("times", "penalty", "against_wounds"), [(1, 3, 1), (2, 5, 2), (3, 6, 3), (4, 7, 3)])
def test_heavy_sunder_and_painful_penalties(times, penalty, against_wounds, face):
    for effects, roll, target, minus in (
        (f"sunder torso, heavy sunder x{times}", "sunder", 8, penalty),
        (f"minor prone armour bypass, painful x{times}", "death", 14, penalty),
        (f"wound armour bypass, painful x{times} location=2 wound=1", "death", 14, against_wounds),
    ):
        events = struck(level=14).play(f"spend {effects} {roll}={face}").step.events
        assert next(e.outcome for e in events if getattr(e, "dice", "") == "1d20") == band(face - minus, target, 7)


@pytest.mark.parametrize("level", range(21))
def test_the_save_versus_death_goes_by_level(level):
    needs = (16, 14, 14, 13, 13, 11, 11, 10, 10, 8, 8, 7, 7, 5, 5, 4, 4, 3, 3, 3, 3)[level]
    for face in D20:
        assert struck(f"level {level}", level=1).play(f"spend minor prone death={face}").injuries("Foe") == [
            "prone"
        ] * (face < needs)


@pytest.mark.parametrize(("shield", "armour", "death"), list(product(RESULTS, repeat=3)))
def test_every_combination_of_saves(shield, armour, death):
    def spent(effect):
        return struck("wearing plate, shield").play(f"spend {effect} shield={shield} armour={armour} death={death}")

    saves = (max(shield, armour, key=RESULTS.index), death)
    major = {("fail", "fail"): ["stunned"], ("fail", "glance"): ["prone"], ("glance", "fail"): ["prone"]}
    assert spent("minor prone").injuries("Foe") == ["prone"] * (saves == ("fail", "fail"))
    assert spent("major stunned").injuries("Foe") == major.get(saves, [])
    wounds = [] if "pass" in saves else [("break", "gash", "cut")[saves.count("glance")]]
    assert [wound.kind for wound in spent("wound location=2 wound=15")["Foe"].wounds] == wounds
    unrolled = {given.name for given in spent("major stunned").step.spare}
    assert unrolled == {name for name, skip in (("armour", shield), ("death", saves[0])) if skip == "pass"}


@pytest.mark.parametrize("face", range(1, 11))
def test_the_location_table(face):
    table = struck("").play(f"spend wound grievous location={face} wound=1")
    assert (
        table["Foe"].wounds[0].location
        == ["head", *["torso"] * 5, "left arm", "right arm", "left leg", "right leg"][face - 1]
    )


@pytest.mark.parametrize("face", D20)
@pytest.mark.parametrize("location", [1, 2, 7, 10])
def test_the_wound_tables(location, face):
    foe = struck("").play(f"spend wound grievous location={location} wound={face}")["Foe"]
    kind = "cut" if face < 7 else "gash" if face < 14 else "break" if face < 20 else "lost" if location > 6 else "gash"
    assert (foe.wounds[0].kind, bool(foe.death)) == (kind, face == 20 and location < 7) and foe.wounds[0].text


@pytest.mark.parametrize("name", ["head", "torso", "arm", "leg"])
def test_each_band_has_several_rows(table, name):
    kinds = [row.kind for row in getattr(table.state.rules.tables, name).rows]
    assert len(set(kinds)) == 4 and all(kinds.count(kind) >= 3 for kind in kinds)


@pytest.mark.parametrize(
    ("words", "kinds"),
    [("deep 3", ["gash"]), ("deep down 3", ["cut"]), ("deep down 4", []), ("deep 3 shift=-1", ["cut"])],
)
def test_deep_wound_moves_the_result(words, kinds):
    assert [w.kind for w in struck("").play(f"spend wound grievous {words} location=2 wound=4")["Foe"].wounds] == kinds


def test_a_wound_bleeds_under_metal_unless_edged_weapons_are_off():
    spend = "spend wound armour bypass grievous location=2 wound=8"
    assert struck().play(spend, "end adversity=18 hours=2").hours_left("Foe") == 2
    assert struck(first=["rule edged false"]).play(spend, "end").wounds("Foe") == ["torso gash None"]


def test_leather_makes_no_save_through_its_gap(table):
    table.play("add Foe", "equip Foe with leather gashed torso", "hit Foe with spear for 1 gap called=1")
    assert table.play("spend minor winded death=1").injuries("Foe") == ["winded"]


def test_a_break_and_a_major_injury_run_their_time():
    table = struck("").play(
        "spend wound grievous, major cracked rib grievous, minor prone grievous location=2 wound=14"
    )
    assert table.play("end", "wait 6d 23h 59m").injuries("Foe") == ["cracked rib"]
    assert table.play("wait 1m").injuries("Foe") == [] and table["Foe"].move == 3
    assert table.play("wait 23d")["Foe"].move == 12


@pytest.mark.parametrize("face", D6)
def test_damage_effects(face):
    assert struck().play(f"spend critical damage, damaging blow x3 extra={face}")["Foe"].damage == 1 + face + 5
    table = struck(blow="mace for 1d8+1 damage=2").play(
        f"spend critical damage max, extra critical damage extra={face}"
    )
    assert table["Foe"].damage == 9 + face


@pytest.mark.parametrize(("points", "dice", "flat"), [(1, 1, 0), (2, 1, 2), (3, 2, 0), (15, 8, 0), (18, 8, 6)])
def test_a_quick_severe_attack(table, points, dice, flat):
    table.play(f"add Wren backstab {points}", "add Foe wearing plate", "hit Foe by Wren with mace for 0 sneak")
    assert "impossible" in table.refuses(f"spend quick extra={6 * dice + 1}")
    assert table.play(f"spend quick extra={6 * dice}")["Foe"].damage == 6 * dice + flat


def test_a_refusal_shows_the_arithmetic(table):
    table.play("add Wren backstab 9", "add Foe level 6 wearing plate", "hit Foe by Wren with mace for 1 sneak")
    assert "(S2): wound 2 + grievous 8 = 10; you have 9" in table.refuses("spend wound grievous")
