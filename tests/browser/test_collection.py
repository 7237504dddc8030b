"""More entries of one's own than a search indexes at once."""

from playwright.sync_api import expect

from tableside.campaign.own_entries import OWN_ENTRY
from tableside.content.tables import Cell, Row, Table

TABLES = 320
UNFINISHED = "Still reading your own entries"
SAVE = """(texts) => app.session.store.replace(pyodide.toPy(texts))"""
HOLD_STEPS = "() => { app.session.own_index.pause() }"
# Gives the keys of the kept pieces, and then adds one of another release.
PIECES = """() => new Promise((resolve) => {
    indexedDB.open(`tableside:${new URL(document.baseURI).pathname}:index`).onsuccess = ({ target: { result } }) => {
        const pieces = result.transaction("pieces", "readwrite").objectStore("pieces");
        pieces.getAllKeys().onsuccess = ({ target }) => resolve(target.result);
        pieces.put("of another release", ["old", "piece"]);
        result.close();
    };
})"""


def hoards():
    for number in range(TABLES):
        rows = tuple(Row((Cell(f"quokka{number} pelts"),), roll, roll) for roll in range(1, 21))
        yield Table(id=f"my/hoard-{number}", title=f"Hoard {number:03}", dice="1d20", rows=rows)


def with_hoards(tablet, address):
    """A page on which the tables have just been saved, and indexing them is held up."""
    page = tablet.open(address)
    page.workers[-1].evaluate(HOLD_STEPS)
    page.workers[-1].evaluate(SAVE, {f"entry/{each.slug}": OWN_ENTRY.dumps(each) for each in hoards()})
    return page


def let_it_index(page):
    page.workers[-1].evaluate("() => { app.session.own_index.resume() }")
    # The engine looks for work after a request.
    page.evaluate("document.querySelector('.quick [data-dice=d20]').click()")


def test_results_refresh_when_the_index_is_made_and_the_next_visit_has_it(tablet):
    page = with_hoards(tablet, "")
    field, results = page.locator("[role=search] input"), page.locator("[data-slot=results]")
    field.fill("quokka319")
    expect(results).to_contain_text(UNFINISHED)
    let_it_index(page)
    expect(results).to_contain_text("Hoard 319")
    expect(results).not_to_contain_text(UNFINISHED)
    kept = page.evaluate(PIECES)

    # With no new piece to be had, only a kept one can answer.
    tablet.reload(page, "core")
    page.workers[-1].evaluate("() => { pyodide.pyimport('tableside.ui.own_index')._in_steps = undefined }")
    field.fill("quokka7")
    expect(results).to_contain_text("Hoard 007")
    assert page.evaluate(PIECES) == kept

    tablet.go(page, "ref/my/")
    page.get_by_label("Page of your 320 entries").select_option("1")
    expect(page.locator("main .index a")).to_have_count(20)


def test_the_table_browser_says_what_it_has_not_looked_through(tablet):
    page = with_hoards(tablet, "tables/")
    page.get_by_label("Find a table").fill("quokka319")
    expect(page.get_by_text(UNFINISHED)).to_be_visible()
    let_it_index(page)
    expect(page.locator(".listed mark").first).to_have_text("quokka319 pelts")
    expect(page.get_by_text(UNFINISHED)).to_have_count(0)
