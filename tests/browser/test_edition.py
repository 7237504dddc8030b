"""A group's edition, as a player meets it. Every secret of its vault holds the word xyzzy."""

import json
import marshal
from pathlib import Path

from compression import zstd
from playwright.sync_api import expect

from tableside.sitegen.edition.group import Options
from tableside.sitegen.site import build_site

VAULT = Path(__file__).parents[1] / "sitegen" / "vault"
NOTE = "getComputedStyle(document.querySelector('.statistics .ac'), '::before').display"


def test_a_player_gets_the_groups_rules_and_none_of_its_secrets(tablet, tmp_path):
    build_site(tmp_path, VAULT, Options(has_pages=True))
    unpacked = {file: zstd.decompress(marshal.loads(file.read_bytes())[1]) for file in tmp_path.rglob("*.bundle")}
    assert any(b"splintered" in data for data in unpacked.values())
    for file in filter(Path.is_file, tmp_path.rglob("*")):
        data = unpacked.get(file) or file.read_bytes()
        assert b"xyzzy" not in data.lower() + str(file.relative_to(tmp_path)).encode(), file
    assert json.loads(next(tmp_path.glob("runtime/app-*/manifest.*")).read_bytes())["name"] == "The Barrow Company"

    tablet.serve(tmp_path)
    tablet.expected += ["404", "ERR_CONNECTION_REFUSED"]
    page = tablet.open("embed/odnd/ghoul/", None)
    expect(page.locator(".changed").get_by_role("link", name="House rules")).to_be_visible()
    assert page.evaluate(NOTE) == "inline"

    assert page.goto(f"{tablet.root}ref/no/such/page").status == 404
    page.get_by_role("searchbox").fill("splintered")
    page.get_by_role("list", name="Results").get_by_role("link", name="House rules").click()
    expect(page).to_have_title("House rules · The Barrow Company")
    table = page.get_by_role("group", name="Death and dying")
    table.get_by_label("Your dice").fill("6")
    table.get_by_role("button", name="Roll on this table").click()
    expect(table.get_by_role("status")).to_contain_text("You wake in the village")

    tablet.reach(page, "offline")
    tablet.host.close()
    assert page.goto(f"{tablet.root}a/b/c/").status == 404
    page.get_by_role("link", name="Home", exact=True).click()
    expect(page.get_by_role("heading", name="The Barrow Company")).to_be_visible()
