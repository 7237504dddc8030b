"""A tap in a fight of 50 combatants and of 500, and a Fire Ball on 50, from the tap until its result is painted."""

import re
import statistics
from collections import defaultdict
from collections.abc import Iterator

from playwright.sync_api import Page

from benchmarks import Bench, Figure, Unit

ROUNDS = 3
CHARACTERS = 5
FIRE_BALLS, TARGETS = 11, 50
# Taps the first of these actions that is on offer, and waits for the frame after the reply has been drawn.
TAP = """async (acts) => {
    const within = (root) => [...root.querySelectorAll("*")].map((each) => each.shadowRoot).filter(Boolean);
    const all = (root) => [root, ...within(root).flatMap(all)];
    const roots = all(document);
    const find = (selector) => roots.map((root) => root.querySelector(selector)).find(Boolean);
    const [name, selector] = acts.find(([, each]) => find(each));
    const button = find(selector);
    const redrawn = Promise.withResolvers();
    const observer = new MutationObserver((changes) => {
        if (changes.some((each) => each.attributeName !== "aria-busy")) redrawn.resolve();
    });
    const everything = { subtree: true, childList: true, characterData: true, attributes: true };
    for (const root of roots.slice(1)) observer.observe(root, everything);
    const start = performance.now();
    button.click();
    await redrawn.promise;
    observer.disconnect();
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return [name, performance.now() - start];
}"""
ONWARD = [
    ("initiative", '[data-act="@initiative"]'),
    ("prompt", '.ask [data-act="@answer"][data-passed="yes"]'),
    ("every monster attacks", '.lead[data-act="@roll_attacks"]'),
    ("a player's hit", '[data-act="@attack"][data-damage="6"]'),
    ("next phase", '[data-act="@next"]'),
]
ASIDE = [
    ("select", '[data-act="@select"][data-who="m30"]'),
    ("wound", '[data-act="@damage"][data-amount="1"]'),
    ("undo", '[data-act="campaign.undo"]'),
    ("close", '[data-act="@close"]'),
]


def taps(page: Page, combatants: int) -> dict[str, list[float]]:
    """Play three rounds of a new fight. Gives the milliseconds of each tap, by its kind."""
    party = ", ".join(f"pc Hero{n} ac 2 hp 9999" for n in range(CHARACTERS))
    field = page.get_by_role("textbox", name="Add combatants")
    field.fill(f"{party}, {combatants - CHARACTERS} orcs")
    field.press("Enter")
    page.get_by_text(f"{combatants - CHARACTERS} of {combatants - CHARACTERS} standing").wait_for()
    times: dict[str, list[float]] = defaultdict(list)

    def tap(acts: list[tuple[str, str]]) -> None:
        name, took = page.evaluate(TAP, acts)
        times[name].append(took)

    for rounds in range(1, ROUNDS + 1):
        for each in ASIDE:
            tap([each])
        while len(times["initiative"]) <= rounds:
            tap(ONWARD)
    return times


def fire_balls(page: Page) -> list[float]:
    """Cast at ogres that survive it. Gives the milliseconds from each tap on the card's Cast to the result."""
    field = page.get_by_role("textbox", name="Add combatants")
    field.fill(f"pc Mira magic-user 9 9 30, {TARGETS} ogres hp 9999")
    field.press("Enter")
    page.get_by_role("button", name=re.compile("^Mira ")).click()
    page.get_by_role("button", name="Act", exact=True).click()
    results, spell = [], page.get_by_role("region", name="Selected").get_by_label("Mira casts")
    for _ in range(FIRE_BALLS):
        spell.fill("Fire Ball")
        spell.press("Enter")
        page.get_by_text(f"Cast on {TARGETS}").wait_for()
        # Nobody taps a card before it has been painted.
        page.evaluate("() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))")
        results.append(page.evaluate(TAP, [("cast", '[data-act="casting.confirm"]')])[1])
    return results


def measure(bench: Bench) -> Iterator[Figure]:
    limit = 60.0
    for combatants in (50, 500):
        with bench.page("fight/") as page:
            times = taps(page, combatants)
        every = [took for each in times.values() for took in each]
        by_kind = ", ".join(f"{name} {statistics.median(each):.0f}" for name, each in times.items())
        median = statistics.median(every)
        note = f"Median of {len(every)} taps. By kind: {by_kind}"
        yield Figure(f"A tap with {combatants} combatants", median, Unit.MILLISECONDS, at_most=limit, note=note)
        limit = 10 * median
    with bench.page("fight/") as page:
        results = fire_balls(page)
    note = f"Median of {FIRE_BALLS}, from {min(results):.0f} to {max(results):.0f}"
    yield Figure(
        f"A Fire Ball on {TARGETS} targets", statistics.median(results), Unit.MILLISECONDS, at_most=100, note=note
    )
