"""Actions on designed monsters that need no Panel: opening a design's file, rolling attacks and hits, and wounds."""

from tableside.campaign.own_changes import _add, free_ids
from tableside.campaign.rolls import LogLine, Thrown
from tableside.campaign.wounds import MAX_WOUNDS, WOUNDS, Wound
from tableside.content import markup
from tableside.content._own import own_slug
from tableside.content.entries import Entry
from tableside.render.engine import render
from tableside.rules.in_force import RuleError
from tableside.rules.inputs import Number, Text
from tableside.rules.powers._strikes import roll_strike
from tableside.rules.powers.bill import bill_for
from tableside.rules.powers.design import Design
from tableside.rules.powers.design_entry import bill_of, entry_for
from tableside.rules.powers.design_reading import read_design
from tableside.rules.powers.hits import roll_hit
from tableside.rules.powers.starting_points import _is_unnamed
from tableside.rules.powers.stat_block import StatBlock, stat_block
from tableside.ui.actions import Upload, action, whole
from tableside.ui.session import Args, Session

DAMAGE = Number("The damage", 0, 9999)
PERCENTILE = Number("Your d100", 1, 100)


def save_new(session: Session, design: Design) -> str:
    """Save a design as a new entry, and return its slug.

    A slug never changes, so it is not made from a default name such as "New snake", which names only the first body.
    """
    ids, wanted = free_ids(session.store), "design" if _is_unnamed(design) else markup.slugify(design.name)
    # Wounds outlast a deleted design, in case it is put back.
    while session.store.get(WOUNDS, slug := own_slug(ids.claim(wanted))):
        continue
    _add(session.store, [entry_for(bill_for(design, session.rules), slug)])
    return slug


@action
def open_file(session: Session, args: Args) -> None:
    try:
        text = session.kept(Upload).content.decode()
    except UnicodeDecodeError:
        raise RuleError(f"{args['filename']} is not UTF-8 text. Choose a design's TOML file.") from None
    design = read_design(text, args["filename"])
    session.go(f"designer/#{save_new(session, design)}")
    session.toast(f"{design.name} is saved among your designs.")


def _block(session: Session, args: Args) -> tuple[Entry, StatBlock]:
    entry = session.library.entry(args["entry"])
    return entry, stat_block(bill_of(entry), hit_table_id=entry.id)


@action
def attack(session: Session, args: Args) -> None:
    """Log one attack's roll to hit, and the damage that it does if it hits."""
    entry, block = _block(session, args)
    index = int(args["strike"])
    if index >= len(block.strikes):
        raise RuleError(f"{entry.title} no longer has that attack.")
    strike = block.strikes[index]
    rolled = roll_strike(strike, dice=session.dice)
    result = ". ".join(reason.text for reason in rolled.reasons)
    thrown = (Thrown.of(rolled.value.to_hit, "to hit"), *(Thrown.of(roll, kind) for kind, roll in rolled.value.damage))
    session.log(LogLine(result, f"{entry.title}, {strike.name}", entry.id, thrown))


@action
def hit(session: Session, args: Args) -> None:
    """Roll and log where a blow lands on the monster. If the damage is given, note the wound too."""
    entry, block = _block(session, args)
    if block.hit_table is None:
        raise RuleError(f"{entry.title} is a spirit or has a structural body, and so has no hit table.")
    typed = args.get("result", "").strip()
    result = PERCENTILE.read("100" if typed == "00" else typed) if typed else None
    damage = DAMAGE.read_optional(args.get("damage", ""))
    landed, drawn = roll_hit(block.hit_table, dice=session.dice, damage=damage, modifiers=block.saves, result=result)
    line = LogLine.of_draw(drawn)
    line = LogLine(line.result, f"Hit on {entry.title}", entry.id, steps=line.steps)
    session.log(line)
    session.fill("landed", render("log.html", lines=[line]), fresh=True)
    if landed and landed.hits is not None:
        lasting = [markup.plain(step.text) for step in drawn.steps if step.depth]
        _note(session, entry, Wound(landed.location, landed.hits, ". ".join(lasting)))


@action
def note_wound(session: Session, args: Args) -> None:
    note, location = Text("The note").read(args["note"]), Text("The location").read(args["location"])
    hits = whole(args, "hits", Number("The hits", DAMAGE.low, DAMAGE.high), 0)
    _note(session, session.library.entry(args["entry"]), Wound(location, hits, note))


def _note(session: Session, entry: Entry, wound: Wound) -> None:
    noted = session.store.get(WOUNDS, entry.slug)
    if len(noted) >= MAX_WOUNDS:
        raise RuleError(f"{entry.title} already has {MAX_WOUNDS} wounds noted. Heal some first.")
    session.store.put(WOUNDS, (*noted, wound), entry.slug)
    wounds(session, {"entry": entry.id})


@action
def heal(session: Session, args: Args) -> None:
    """Remove the wound that `args` describes, or all the monster's wounds if it describes none."""
    slug = args["entry"].partition("/")[2]
    left: list[Wound] = []
    if "location" in args:
        left += session.store.get(WOUNDS, slug)
        healed = Wound(args["location"], int(args["hits"]), args["note_of_wound"])
        if healed not in left:
            raise RuleError("That wound has been healed already.")
        left.remove(healed)
    session.offer_undo("Healed.")
    if left:
        session.store.put(WOUNDS, tuple(left), slug)
    else:
        session.store.delete(WOUNDS, slug)
    wounds(session, args)


@action
def wounds(session: Session, args: Args) -> None:
    noted = session.store.get(WOUNDS, args["entry"].partition("/")[2])
    session.fill("wounds", render("designer/wounds.html", wounds=noted, entry_id=args["entry"]))
