"""Woundbook: a wound ledger for referees. docs/python.md describes these names."""

from woundbook.campaign.api import Campaign
from woundbook.campaign.faults import BadLines
from woundbook.campaign.recording import NeedsAccept
from woundbook.campaign.storage.file import Damaged
from woundbook.campaign.view import View
from woundbook.domain.errors import Refusal

__all__ = ["BadLines", "Campaign", "Damaged", "NeedsAccept", "Refusal", "View"]
