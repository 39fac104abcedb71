"""The rules that a new campaign starts with, the sentences that explain them, and the demo's notes."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from woundbook.domain.ruleset import Rules

_RULE_FILES = ("settings", "numbers", "weapons", "armour", "injuries", "conditions", "bodies", "wounds", "packs")


def text(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


@cache
def default_rules() -> Rules:
    sections: dict[str, Any] = {}
    for name in _RULE_FILES:
        sections |= tomllib.loads(text(f"{name}.toml"))
    return Rules.model_validate(sections)


@cache
def rulebook() -> dict[str, Any]:
    return tomllib.loads(text("rulebook.toml"))
