"""Imports modules straight from the bundles that `sitegen/bundles.py` writes. Python runs this file as it starts.

`zipimport` reads and unmarshals every module twice, and unpacking a zip into Pyodide's file system is slower still.
"""

import encodings
import gc
import marshal
import os
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import PathFinder, SourcelessFileLoader

from _zstd import ZstdDecompressor

ROOT = "/lib/python{}.{}/site-packages".format(*sys.version_info)
INBOX = "/bundles"
_PYC_HEADER = 16
# These are read through the loader. Any other file must be in the file system.
_LOADED = (".pyc", ".pickle")
_packed = {}
"""The compressed bundle that holds each file, by the file's path, until the bundle is unpacked."""
_bytecode = {}
"""The modules that are unpacked and not yet imported, by path."""
_installed = set()
_awaited = {}
"""The name of the bundle that holds each module that an embed starts without, by the module's path."""


class BundleNeeded(BaseException):
    """A module's bundle has not been fetched. The worker fetches it, and makes its request again.

    It is no `Exception`, so that no code takes it for a failure or carries on without the module.
    """


def install():
    """Take in each bundle that the worker has put in the inbox. It stays packed unless it has plain files."""
    for name in os.listdir(INBOX):
        paths, packed = _take(f"{INBOX}/{name}")
        paths = [f"{ROOT}/{path}" for path in paths]
        _installed.update(paths)
        _packed.update(dict.fromkeys(paths, packed))
        for folder in {path.rpartition("/")[0] for path in paths} - {ROOT}:
            os.makedirs(folder, exist_ok=True)
            sys.path_importer_cache[folder] = _Folder(folder)
        if not all(path.endswith(_LOADED) for path in paths):
            _unpack(packed)


def _take(path):
    with open(path, "rb") as file:
        value = marshal.loads(file.read())
    os.remove(path)
    return value


def _files_in(packed):
    return {f"{ROOT}/{name}": data for name, data in marshal.loads(ZstdDecompressor().decompress(packed)).items()}


def _unpack(packed):
    for path, data in _files_in(packed).items():
        _packed.pop(path, None)  # A module may be in several bundles.
        if path.endswith(".pyc"):
            _bytecode[path] = data
        else:
            with open(path, "wb") as file:
                file.write(data)


class _Loader(SourcelessFileLoader):
    def get_code(self, name):
        if self.path in _packed:
            _unpack(_packed[self.path])
        return marshal.loads(memoryview(_bytecode[self.path])[_PYC_HEADER:])

    def get_data(self, path):
        return _files_in(_packed[path])[path] if path in _packed else super().get_data(path)

    def exec_module(self, module):
        super().exec_module(module)
        # The heap never shrinks, so free this room for the modules that follow.
        del _bytecode[self.path]


class _Finder:
    @staticmethod
    def find_spec(name, path=None, target=None):
        for folder in path or [ROOT]:
            stem = f"{folder}/{name.rpartition('.')[2]}"
            for file, children in ((f"{stem}.pyc", None), (f"{stem}/__init__.pyc", [stem])):
                if file in _installed:
                    spec = ModuleSpec(name, _Loader(name, file), origin=file)
                    spec.has_location, spec.submodule_search_locations = True, children
                    return spec
                if bundle := _awaited.get(file.removeprefix(f"{ROOT}/")):
                    raise BundleNeeded(bundle)
        return None


class _Folder:
    """Lets `pkgutil` list a package's modules."""

    def __init__(self, folder):
        self.folder = folder

    def find_spec(self, name, target=None):
        return _Finder.find_spec(name, [self.folder])

    def iter_modules(self, prefix=""):
        for path in sorted(path for path in _installed if path.startswith(self.folder) and path.endswith(".pyc")):
            parent, _, child = path.removesuffix(".pyc").removesuffix("/__init__").rpartition("/")
            if parent == self.folder:
                yield prefix + child, path.endswith("/__init__.pyc")


# Nearly all that start-up makes lasts for the visit, so collecting after every 2,000 objects would find nothing.
gc.set_threshold(50_000)
sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)
encodings.__path__ = [f"{ROOT}/encodings"]
install()
_awaited.update(_take(f"{ROOT}/awaited.marshal"))
