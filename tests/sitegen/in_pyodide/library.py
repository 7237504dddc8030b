"""Uses the parts of Python that are imported where no import statement shows it, and then every module of ours."""

import dataclasses
import datetime
import importlib
import pickle
import pkgutil
import traceback

import tableside
from tableside.exchange import decoding, drafts
from tableside.rules.calculator import calculators
from tableside.rules.powers.offers import OFFERS

for codec in ("utf-8-sig", "latin-1", *decoding._ENCODINGS):
    word = "кафе" if codec == "cp1251" else "café"
    assert decoding.decode(word.encode(codec), drafts.Report(_encoding=codec)) == word
for codec in ("utf-8", "utf-16-be", "utf-32-le", "cp1252", "mac-roman"):
    assert decoding.decode("The smith’s café".encode(codec), drafts.Report()) == "The smith’s café"
assert decoding.decode("The smithâ€™s cafÃ©", drafts.Report()) == "The smith’s café"
assert datetime.datetime.strptime("1975-03-01", "%Y-%m-%d").year == 1975
assert (10**20000 // 10**10000).bit_length() == 33220
try:
    tableside.__nmae__  # noqa: B018
except AttributeError:
    assert "__name__" in traceback.format_exc()


@dataclasses.dataclass(frozen=True, order=True)
class Die:
    sides: int = 6


@dataclasses.dataclass(frozen=True, slots=True)
class Pool:
    dice: tuple = dataclasses.field(default_factory=tuple)


@dataclasses.dataclass(frozen=True)
class Loaded(Die):
    face: int = 1


assert repr(Loaded(face=2)) == "Loaded(sides=6, face=2)" and repr(Die()) == "Die(sides=6)"
assert Die(4) < Die() == Die(6) != Loaded() and len({Pool(), Pool(), Pool((Die(),))}) == 2
assert pickle.loads(pickle.dumps(Pool((Die(8),)))) == dataclasses.replace(Pool(), dice=(Die(8),))
for frozen in (Die(), Pool(), Loaded()):
    try:
        frozen.other = 1
    except dataclasses.FrozenInstanceError:
        continue
    raise AssertionError(f"{frozen} is not frozen")

# Each field is read from a type hint, and raises if the build has stripped that.
assert sum(len(each.parameters) for each in calculators().values()) > 100
assert sum(len(each.options) for each in OFFERS.values()) > 10

for module in pkgutil.walk_packages(tableside.__path__, "tableside."):
    print(importlib.import_module(module.name).__name__)
