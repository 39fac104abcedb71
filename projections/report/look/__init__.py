"""The look that the report and the web table share: colours, type, figures and the character sheet.

The templates here use no `style` attribute, so they work under a strict content security policy.
"""

from pathlib import Path

FOLDER = Path(__file__).parent
STYLESHEETS = ("tokens.css", "figure.css")
