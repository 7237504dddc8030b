"""The commands that read the reference and roll dice."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import tableside as package
from tableside.cli import COMMANDS
from tableside.commands.entry_text import entry_text
from tableside.content import markup
from tableside.rules.calculator import reference


def test_no_command_lists_them_all(tableside):
    assert all(name in tableside.text() for name in COMMANDS)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("rol 2d6", "invalid choice"),
        ("roll", "EXPR"),
        ("roll 2d", "2d▸"),
        ("roll 1d6/0", "zero"),
        ("roll 5000d6", "1,000"),
        ("roll 2d6 --seed x", "--seed"),
        ("roll 2d6 --bogus", "--bogus"),
        ("odds banana", "banana"),
        ("odds 500d1000kh250", "too long"),
        ("list --kind potion", "potion"),
        ("list --pack nope", "The packs are odnd"),
        ("search", "QUERY"),
        ("search orc --limit 0", "1 or more"),
        ("search orc --pack nope", "no pack"),
        ("show gems", "Try basics/gems or maze/gems"),
        ("show maze/gems --level 3", "is for spells"),
        ("show odnd/sleep --level 0", "from 1 to 100"),
        ("draw maze/nope", "maze/nope"),
        ("draw odnd/ghoul", "not a table"),
        ("draw maze/gems --result 13", "2–12"),
        ("draw maze/gems --times 0", "--times"),
        ("draw maze/gems --modifier x", "--modifier"),
        ("draw maze/treasure-types", "Give a row"),
        ("calc bakstab", "Try backstab"),
        ("calc backstab 9", "KEY=VALUE"),
        ("calc backstab level=0", "from 1 to"),
        ("calc backstab lvl=9", "no input 'lvl'"),
        ("calc backstab --rule nope=on", "no switch"),
    ],
)
def test_bad_input_gets_one_message(tableside, words, cause):
    assert cause in tableside.refusal(*words.split()).replace("Invalid", "invalid")


@pytest.mark.parametrize("command", ["roll", "odds", "search", "show", "draw", "calc"])
@pytest.mark.parametrize("word", ["", " "])
def test_an_empty_argument_is_refused(tableside, command, word):
    assert tableside.refusal(command, word, "--json")


def test_as_a_process_it_exits_with_2_and_survives_an_ascii_terminal():
    environment = {**os.environ, "PYTHONPATH": str(Path(package.__file__).parent.parent), "PYTHONIOENCODING": "ascii"}
    done = subprocess.run([sys.executable, "-m", "tableside", "roll", "2d"], env=environment, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)


class TestRoll:
    def test_the_total_is_the_sum_of_the_kept_faces(self, tableside):
        roll = tableside.json("roll", "4d6kh3", "+", "1")
        assert (len(roll["faces"]), len(roll["dropped"]), roll["total"]) == (3, 1, sum(roll["faces"]) + 1)

    def test_a_seed_replays_and_no_seed_does_not(self, tableside):
        assert tableside.text("roll", "30d100", "--seed", "7") == tableside.text("roll", "30d100", "--seed", "7")
        assert tableside.text("roll", "30d100") != tableside.text("roll", "30d100")

    def test_a_leading_minus_is_no_option(self, tableside):
        assert tableside.json("roll", "-3d1")["total"] == -3

    def test_shows_how_a_range_was_read(self, tableside):
        assert tableside.text("roll", "2-12").startswith("2-12 read as 2d6: [")


class TestOdds:
    @pytest.mark.parametrize(
        ("dice", "figures"),
        [
            ("3d6", (3, 18, "21/2")),
            ("2d6", (2, 12, "7")),
            ("1d6!", (1, None, "21/5")),
            ("2d6<=8", (0, 1, "13/18")),
            ("100d100", (100, 10_000, "5050")),
        ],
    )
    def test_bounds_and_exact_mean(self, tableside, dice, figures):
        found = tableside.json("odds", dice)
        assert (found["min"], found["max"], found["mean"]) == figures

    def test_the_chart_has_at_least_and_at_most(self, tableside):
        assert ["7", "16.67%", "58.33%", "58.33%"] in [
            line.split()[:4] for line in tableside.text("odds", "2d6").split("\n")
        ]

    def test_a_rare_total_is_never_shown_as_impossible(self, tableside):
        assert "<0.01%" in tableside.text("odds", "8d6")


class TestReference:
    def test_list_filters_by_kind_and_pack(self, tableside):
        spells = tableside.json("list", "--kind", "spell", "--pack", "maze")
        assert len(spells) == 12
        assert {"id": "maze/blast", "title": "Blast", "kind": "spell", "pack": "maze"} in spells

    def test_search_gives_the_best_first_and_knows_the_calculators(self, tableside):
        assert tableside.json("search", "magic", "misile")[0]["id"] == "odnd/magic-missile"
        assert "calculator" in [hit["kind"] for hit in tableside.json("search", "backstab")]

    def test_a_search_that_finds_nothing_is_no_error(self, tableside):
        assert tableside.json("search", "qqqxzzy") == []

    def test_show_gives_a_tables_rows(self, tableside):
        gems = tableside.json("show", "maze/gems")
        assert (gems["title"], gems["dice"], gems["rows"][5]["low"], gems["rows"][5]["text"]) == (
            "Gems",
            "2d6",
            7,
            "25",
        )
        assert ["7", "16.7%", "25"] in [line.split() for line in tableside.text("show", "maze/gems").split("\n")]

    def test_show_scales_a_spell(self, tableside):
        assert "5 missiles" in tableside.text("show", "odnd/magic-missile", "--level", "11")

    def test_show_links_a_rule_back_to_the_house_rule_that_changes_it(self, tableside):
        house = next(entry for entry in reference() if entry.changes)
        assert house.id in tableside.text("show", house.changes[0]).partition("Changed by:")[2]

    @pytest.mark.parametrize("kind", ["table", "rule", "spell", "monster", "trick", "calculator"])
    def test_each_kind_has_json(self, tableside, kind):
        entry_id = reference().ids(kind=kind)[0]
        assert tableside.json("show", entry_id)["kind"] == kind

    def test_every_entry_shows_its_whole_text_and_every_mark(self):
        for entry in reference():
            shown = " ".join(entry_text(entry, reference()).split())
            for mark in entry.marks:
                assert f"] {mark.kind.capitalize()}." in shown, entry.id
                assert " ".join(mark.printed.split()) in shown, entry.id
            assert all(word.strip("#.,:;()") in shown for word in markup.plain(entry.text).split()), entry.id
            assert "[[" not in shown, entry.id

    def test_the_packs_pass_their_checks(self, tableside):
        assert tableside.json("check")["faults"] == []


class TestDraw:
    def test_a_physical_roll_with_a_modifier(self, tableside):
        [drawn] = tableside.json("draw", "maze/gems", "--result", "9", "--modifier", "-2")
        assert (drawn["roll"], drawn["text"], len(drawn["steps"])) == (7, "25 bezants", 1)

    def test_several_draws_replay_from_a_seed(self, tableside):
        words = ("draw", "maze/treasure-j", "--times", "20", "--seed", "3")
        draws = tableside.json(*words)
        assert (len(draws), draws) == (20, tableside.json(*words))
        assert len({drawn["text"] for drawn in draws}) > 1


def test_calc_lists_and_answers(tableside):
    assert "backstab" in [each["name"] for each in tableside.json("calc")]
    answer = tableside.json("calc", "backstab", "level=9")
    assert answer["value"] == 4
    assert "Levels 9-12: ×4" in str(answer["working"])


def test_a_converted_file_is_utf_8_whatever_the_locale():
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONIOENCODING"}
    environment |= {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment["PYTHONPATH"] = str(Path(package.__file__).parent.parent)
    command = [sys.executable, "-m", "tableside", "convert", "-", "--to", "csv"]
    done = subprocess.run(command, input="1-3 Café\n4 Inn".encode(), env=environment, capture_output=True, check=True)
    assert "1–3,Café" in done.stdout.decode()


def test_each_hundred_draws_share_one_budget(tableside, tmp_path):
    def hoard(coins):
        table = '[{}]\ntitle = "T"\ndice = "1d2"\nrows = [{{ roll = "1-2", text = "Coin"{} }}]\n'
        path = tmp_path / "hoard.toml"
        path.write_text(table.format("a", f', then = {{ table = "my/b", times = {coins} }}') + table.format("b", ""))
        return str(path)

    assert "after 10,000 rolls, in draw 100" in tableside.refusal("draw", hoard(100), "--times", "10000")
    assert len(tableside.json("draw", hoard(99), "--times", "101")) == 101
