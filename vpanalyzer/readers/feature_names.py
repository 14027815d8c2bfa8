"""The features that vpa models, by their names."""

import re

TITLES = {
    "ultimate-x": "Ultimate X",
    "super-times-pay": "Super Times Pay",
    "double-super-times-pay": "Double Super Times Pay",
    "hot-roll": "Hot Roll",
    "dream-card": "Dream Card",
    "multi-strike": "Multi-Strike",
    "quick-quads": "Quick Quads",
    "shockwave": "Shockwave",
    "pick-em": "Pick'em",
}
_SHORT = {"ux": "ultimate-x", "stp": "super-times-pay", "dstp": "double-super-times-pay"}


def feature_kind(typed: str) -> str | None:
    key = re.sub(r"[\W_]", "", typed.lower())
    return (_SHORT | {kind.replace("-", ""): kind for kind in TITLES}).get(key)


def feature_title(kind: str) -> str:
    return TITLES.get(kind, kind)
