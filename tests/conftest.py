"""Tests share the processor with each other and with a browser, so none may depend on the clock."""

import os

import pytest
from hypothesis import HealthCheck, settings

from tableside.sitegen.cache import locked
from tableside.sitegen.site import build_site

settings.register_profile("tableside", deadline=None, derandomize=True, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("tableside")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """The folder of the built site, shared by all test processes. Copy it before changing it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if os.environ.get("PYTEST_XDIST_WORKER") else base) / "site"
    with locked(folder.with_suffix(".lock")):
        if not (folder / ".nojekyll").exists():
            folder.mkdir(exist_ok=True)
            build_site(folder)
    return folder
