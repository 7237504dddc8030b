"""A link as a QR code. In the browser, its library is fetched only for the action that shows one."""

from __future__ import annotations

from markupsafe import Markup

# What version 25 holds. Its 117 squares a side are each about half a millimetre on a phone's screen.
LONGEST_LINK = 1_273


def qr_html(link: str) -> Markup:
    """Render a link as a QR code in SVG: black on white in either theme, with the margin that scanners need."""
    import segno

    return Markup(segno.make_qr(link).svg_inline(light="#fff", omitsize=True, title="The link as a QR code"))
