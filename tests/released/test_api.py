"""Everything that a release offered to programs is still offered. Each `api-COMMIT.json` lists one; never edit it.

A parameter is listed as `name`, as `name=` if it is optional, and with a `*` in front if it is keyword-only.
"""

import inspect
import json
import pkgutil
import re
from enum import EnumType
from pathlib import Path

import pytest

from tableside.cli import main

RELEASES = sorted(Path(__file__).parent.glob("api-*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def released(request):
    return json.loads(request.param.read_text("utf-8"))


def fault(name, parameters):
    """Why a call that was written against the release would fail now, if it would."""
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return "it is gone"
    # An enum's signature is Python's own, and differs between its versions.
    if parameters is None or isinstance(found, EnumType):
        return None
    required = [each for each in parameters if not each.endswith("=")]
    placed = [each.rstrip("=") for each in parameters if not each.startswith("*")]
    signature = inspect.signature(found)
    if list(signature.parameters)[: len(placed)] != placed:
        return f"its parameters are now {signature}"
    for given in (required, parameters):
        keywords = {each.strip("*="): None for each in given if each.startswith("*")}
        try:
            signature.bind(*[None] * (len(given) - len(keywords)), **keywords)
        except TypeError as error:
            return str(error)
    return None


def test_there_is_a_release_to_check():
    assert RELEASES


def test_every_name_takes_the_calls_that_it_took(released):
    assert not {name: why for name, parameters in released["python"].items() if (why := fault(name, parameters))}


@pytest.mark.parametrize(
    ("name", "parameters"),
    [
        ("tableside.rules.words:vanished", []),
        ("tableside.vanished:counted", []),
        ("tableside.rules.words:counted", ["noun", "number"]),
        ("tableside.rules.words:counted", ["number"]),
        ("tableside.rules.words:counted", ["number", "noun="]),
        ("tableside.rules.words:counted", ["number", "noun", "*vanished="]),
    ],
)
def test_each_kind_of_break_is_noticed(name, parameters):
    assert fault(name, parameters)


def test_every_entry_and_calculator_key_is_kept(released, capsys):
    def printed(command):
        assert main([command, "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert not set(released["entries"]) - {each["id"] for each in printed("list")}
    keys = {f"{each['name']} {key}" for each in printed("calc") for key in ("", *each["keys"])}
    assert not set(released["calculator keys"]) - keys


def test_every_command_keeps_its_flags(released, capsys):
    offered = set()
    for command in {each.split()[0] for each in released["flags"]}:
        with pytest.raises(SystemExit):
            main([command, "--help"])
        offered |= {f"{command} {flag}" for flag in re.findall("--[a-z-]+", capsys.readouterr().out)}
    assert not set(released["flags"]) - offered
