"""A build replaces a site whole or not at all, and never what is not its own."""

import shutil
from pathlib import Path

import pytest

from tableside.sitegen.cache import BuildError, cached
from tableside.sitegen.publish import built, publish


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLESIDE_CACHE", str(tmp_path / "cache"))


def site_of(**files):
    return lambda folder: [(folder / name).write_text(text) for name, text in files.items()]


def visible(folder):
    return {path.name: path.read_text() for path in folder.iterdir() if path.name != ".tableside.json"}


def test_a_build_replaces_its_own_files_and_keeps_the_rest(tmp_path):
    out = tmp_path / "site"
    publish(out, None, site_of(index="1", dropped="1"))
    (out / "CNAME").write_text("mine")
    publish(out, None, site_of(index="2"))
    assert visible(out) == {"index": "2", "CNAME": "mine"}
    assert built(out)
    (out / "index").unlink()
    assert not built(out)


@pytest.mark.parametrize("failure", [BuildError("bad table"), KeyboardInterrupt()])
def test_a_failed_build_leaves_the_last_good_site(tmp_path, failure):
    def fail(folder):
        site_of(index="half")(folder)
        raise failure

    out = tmp_path / "site"
    with pytest.raises(type(failure)):
        publish(out, None, fail)
    assert not out.exists()
    publish(out, None, site_of(index="1"))
    with pytest.raises(type(failure)):
        publish(out, None, fail)
    assert visible(out) == {"index": "1"}


def test_a_swap_that_fails_part_way_is_undone(tmp_path, monkeypatch):
    out, rename = tmp_path / "site", Path.rename
    publish(out, None, site_of(a="1", z="1"))

    def in_use(source, target):
        if source == out / "z":
            raise PermissionError("in use")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", in_use)
    with pytest.raises(PermissionError):
        publish(out, None, site_of(a="2", z="2"))
    assert visible(out) == {"a": "1", "z": "1"}


@pytest.mark.parametrize(
    ("out", "tables", "words"),
    [
        ("papers", None, "holds thesis.txt, and is not a Tableside site"),
        ("papers/thesis.txt", None, "is a file"),
        ("site", "nowhere", "is not a folder"),
        ("papers/site", "papers", "among your tables"),
    ],
)
def test_a_wrong_folder_is_refused_and_left_alone(tmp_path, out, tables, words):
    (tmp_path / "papers").mkdir()
    (tmp_path / "papers" / "thesis.txt").write_text("years of work")
    with pytest.raises(BuildError, match=words):
        publish(tmp_path / out, tables and tmp_path / tables, site_of(index="1"))
    assert visible(tmp_path / "papers") == {"thesis.txt": "years of work"}


def test_the_cache_makes_a_thing_once_and_keeps_nothing_half_made():
    def cut_off(folder):
        (folder / "half").touch()
        raise BuildError("no network")

    with pytest.raises(BuildError):
        cached("thing", "1", cut_off)
    folder = cached("thing", "1", site_of(whole="1"))
    assert cached("thing", "1", cut_off) == folder
    assert (folder / "whole").exists() and not (folder / "half").exists()


def test_a_site_that_was_copied_without_its_hidden_files_is_still_known(site, tmp_path):
    shutil.copytree(site / "runtime", tmp_path / "copy" / "runtime")
    publish(tmp_path / "copy", None, site_of(index="2"))
    assert (tmp_path / "copy" / "index").read_text() == "2"
