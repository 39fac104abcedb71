import pytest

from tests.support import Table

NOTES = [
    "rule severity false", "add Orc foe thac0 15", "add Ann wearing helmet",
    "equip Ann with leather gashed left arm, torso", "inflict Ann with lost at right leg",
]  # fmt: skip


@pytest.mark.parametrize(("column", "blow"), [("edged", "axe"), ("piercing", "spear"), ("slash", "axe slash")])
def test_aim_agrees_with_the_hit_at_every_spot(book, column, blow):
    book.record("\n".join(NOTES))
    for spot in book.aim("Ann").spots:
        line = f"hit Ann by Orc with {blow} at {spot.location} for 1 called {'gap' * spot.gap}"
        if (says := getattr(spot, column)) is None:
            assert Table(*NOTES).refuses(line)
            continue
        assert Table(*NOTES, f"{line} attack={14 - spot.ac}")["Ann"].damage == 0
        ann = Table(*NOTES, f"{line} attack={15 - spot.ac}")["Ann"]
        unwounded = ["gashes it"] if len(ann.pieces[1].gashed) > 2 else ["stopped", "turned"]
        assert ann.damage == 1
        assert says in (["death"] if ann.death else [wound.kind for wound in ann.wounds[1:]] or unwounded)


def test_a_gashs_ac_on_a_card_is_the_one_that_the_rules_use(book):
    book.record("add Ann hp 9 wearing leather\nhit Ann with axe at left arm for 1")
    assert "(AC 5 to hit the gap)" in " ".join(line.text for line in book.overview())
