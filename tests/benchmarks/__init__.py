"""The benchmarks that `./run benchmark NAME` finds: each module here, except `_*` and `test_*`.

A module has `run()`, which returns its figures as a dict of JSON types, and raises `CommandError` where
something that it needs is absent. It runs without the development packages, so it may not import pytest.
"""
