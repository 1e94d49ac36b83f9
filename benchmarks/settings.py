"""Ergo's settings, with the bare view added to its routes."""

from portal.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.bare"
ERGO_API_RATE = (10**9, 60)
