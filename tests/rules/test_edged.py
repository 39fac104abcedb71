"""E1-E11, on every face of each die."""

import pytest

from tests.support import D6, Table
from woundbook import data

LOCATIONS = data.default_rules().body().locations
LIMBS = ("left arm", "right arm", "left leg", "right leg")


def bleeding(*first, sheet=""):
    return Table(*first, f"add Ann {sheet}", "hit Ann with axe for 1", "end adversity=fail hours=6")


@pytest.mark.parametrize("location", LOCATIONS)
@pytest.mark.parametrize("kind", ["edged", "piercing", "blunt"])
@pytest.mark.parametrize("manner", ["", "called", "slash", "called slash"])
def test_every_blow_on_bare_flesh(location, kind, manner):
    table, line = Table("rule severity false", "add Ann"), f"hit Ann with {kind} at {location} for 1 {manner}"
    thrust, chop = (kind == wanted and "called" in manner for wanted in ("piercing", "edged"))
    if (kind == "blunt" and "slash" in manner) or (location in ("heart", "brain") and not thrust):
        assert "(E4)" in table.refuses(line)
        return
    if kind == "blunt" or "slash" in manner:
        expected = ([] if kind == "blunt" else ["cut"], None)
    elif chop and location in (*LIMBS, "head"):
        expected = (["lost"], "beheaded" if location == "head" else None)
    elif thrust and location.endswith("eye"):
        expected = (["lost"], None)
    else:
        expected = (["gash"], "pierced" if thrust and location in ("throat", "heart", "brain") else None)
    ann = table.play(line)["Ann"]
    assert ([wound.kind for wound in ann.wounds], ann.death and ann.death.cause) == expected


@pytest.mark.parametrize(
    ("rule", "manner", "wounds"),
    [
        ("sever_needs called critical", "called", ["gash"]),
        ("sever_needs called critical", "called critical", ["lost"]),
        ("gash_needs called", "", ["cut"]),
        ("edged false", "called", []),
    ],
)
def test_settings_soften_the_table(table, rule, manner, wounds):
    table.play("rule severity false", f"rule {rule}", "add Ann", f"hit Ann with axe at left arm for 1 {manner}")
    assert [wound.kind for wound in table["Ann"].wounds] == wounds


def test_crippling_never_raises_a_move(table):
    table.play("add Slug move 1", "hit Slug with axe for 1")
    assert (table["Slug"].move, table["Slug"].attack) == (1, -1)


@pytest.mark.parametrize("total", range(3, 19))
def test_adversity_passes_at_or_under_con(table, total):
    table.play("add Ann con 9", "hit Ann with axe for 1", f"end adversity={total} hours=2")
    assert table.wounds("Ann") == ["torso gash clotted" if total <= 9 else "torso gash bleeding"]


@pytest.mark.parametrize("face", D6)
def test_death_comes_after_exactly_the_hours_rolled(table, face):
    table.play("add Ann", "hit Ann with axe for 1", f"end adversity=18 hours={face}", f"wait {face * 60 - 1}m")
    assert not table["Ann"].death
    assert table.play("wait 1m")["Ann"].death.cause == "blood loss"


@pytest.mark.parametrize("face", D6)
def test_of_two_deadlines_the_earlier_stands(face):
    table = bleeding().play("wait 3h", "hit Ann with axe for 1", f"end adversity=18 hours={face}")
    assert table.hours_left("Ann") == min(3, face)


@pytest.mark.parametrize("face", D6)
@pytest.mark.parametrize(("healer", "needs"), [("", 5), ("leech 1", 4), ("leech 3", 2)])
def test_a_bandage_and_its_dawn_check_need_five_less_the_leech(healer, needs, face):
    assert (bleeding().play(f"bandage Ann {healer} bandage={face}")["Ann"].timer is None) == (face >= needs)
    morning = bleeding().play(f"bandage Ann {healer} bandage=6", f"day dawn={face} hours=2")
    assert morning.hours_left("Ann") == (None if face >= needs else 2)


@pytest.mark.parametrize("total", range(3, 19))
def test_the_dawn_check_can_be_adversity(total):
    table = bleeding("rule daily_check adversity").play("bandage Ann bandage=6", f"day dawn={total} hours=1")
    assert bool(table["Ann"].timer) == (total > 10)


def test_only_unbroken_rest_spares_the_dawn_check():
    assert not bleeding().play("bandage Ann bandage=6", "rest Ann", "day 3")["Ann"].timer
    late = bleeding().play("bandage Ann bandage=6", "wait 1m", "rest Ann")
    assert "dawn" in late.refuses("day")
    assert not late.play("day dawn=6", "day")["Ann"].timer


@pytest.mark.parametrize("face", D6)
@pytest.mark.parametrize(("con", "infects_on"), [(8, 4), (9, 5), (12, 5), (13, 6)])
def test_a_dirty_bandage_infects_by_con(con, infects_on, face):
    table = bleeding(sheet=f"con {con}").play(f"bandage Ann dirty bandage=1 infection={face}")
    assert (table["Ann"].infection is not None) == (face >= infects_on)


@pytest.mark.parametrize("face", D6)
def test_sterilising_can_need_a_roll(face):
    table = bleeding("rule sterilise_target 5")
    table.play(f"bandage Ann leech 2 dirty bandage=6 sterilise={face} infection=6")
    assert (table["Ann"].infection is None) == (face >= 3)


@pytest.mark.parametrize("face", D6)
def test_an_amateur_can_need_a_roll_to_stitch(face):
    assert (bleeding("rule amateur_stitch_target 4").play(f"stitch Ann stitch={face}")["Ann"].timer is None) == (
        face >= 4
    )


@pytest.mark.parametrize("face", D6)
@pytest.mark.parametrize("effort", [["exert Ann"], ["fight", "end"], ["fight", "exert Ann", "end without Ann"]])
def test_amateur_stitches_tear_on_five_or_six(effort, face):
    table = bleeding().play("stitch Ann", *effort[:-1], f"{effort[-1]} tear={face} adversity=fail hours=2")
    assert bool(table["Ann"].timer) == (face >= 5)


@pytest.mark.parametrize(
    "lines",
    [
        ["rest Ann", "fight", "end"],
        ["set Ann away", "fight", "end"],
        ["fight", "end without Ann"],
        ["stitch Ann leech 1", "exert Ann"],
    ],
)
def test_stitches_are_not_strained_by_keeping_out_or_once_a_leech_redoes_them(lines):
    assert bleeding().play("stitch Ann", *lines)["Ann"].wounds[0].care.endswith("stitched")


def test_treating_the_unwounded_is_refused(table):
    table.play("add Ann")
    assert all("no wound" in table.refuses(f"{verb} Ann") for verb in ("bandage", "stitch"))
