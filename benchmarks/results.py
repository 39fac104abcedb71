"""One measure beside its target."""

Measure = tuple[str, str, str, bool | None]
"""What was measured, the figure, its target, and whether that was met."""


def ratio(what: str, ours: float, theirs: float, most: float | None) -> Measure:
    places = 3 if ours < 0.1 else 2
    measured = f"{ours:.{places}f} s / {theirs:.{places}f} s = {ours / theirs:.2f}x"
    return what, measured, f"{most}x" if most else "", ours <= most * theirs if most else None


def amount(what: str, found: float, unit: str, most: float | None) -> Measure:
    return what, f"{found:,.1f} {unit}", f"{most} {unit}" if most else "", found < most if most else None
