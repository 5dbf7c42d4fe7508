"""Bots: functions from a seat's view and a source of chance to a move."""

from collections.abc import Callable
from random import Random
from typing import Any

Bot = Callable[[Any, Random], Any]
