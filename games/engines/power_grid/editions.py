"""The editions, as data."""

from dataclasses import dataclass

from games.engines.protocol import gettext_noop


@dataclass(frozen=True)
class Edition:
    key: str
    name: str
    garbage: int  # on the market at the start (P3, R1)
    low_backs: bool  # R2
    discount: bool  # R3
    obsolete_plants: bool  # P19, R4
    makes_up_step_2: bool  # R7


CLASSIC = Edition(
    key="classic",
    name=gettext_noop("Classic"),
    garbage=6,
    low_backs=False,
    discount=False,
    obsolete_plants=True,
    makes_up_step_2=False,
)
RECHARGED = Edition(
    key="recharged",
    name=gettext_noop("Recharged"),
    garbage=9,
    low_backs=True,
    discount=True,
    obsolete_plants=False,
    makes_up_step_2=True,
)
EDITIONS = {edition.key: edition for edition in (CLASSIC, RECHARGED)}
