"""Finds the controls in HTML that a view drew, with the arguments that the page would send."""

from html.parser import HTMLParser

_EMPTY_TAGS = ("input",)


class Controls(HTMLParser):
    """Each control's label, action and arguments, with its form's data and fields."""

    def __init__(self, html):
        super().__init__()
        self.open, self.found = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        data = {key[5:].replace("-", "_"): value or "" for key, value in attributes.items() if key.startswith("data-")}
        form = dict(data) if "form" in data else next((form for _, form, _ in reversed(self.open)), {})
        control = None
        if "name" in attributes:
            form[attributes["name"]] = attributes.get("value", "off" if attributes.get("type") == "checkbox" else "")
        if tag == "option" and (name := self.open[-1][0].get("name")) and (not form[name] or "selected" in attributes):
            form[name] = attributes["value"] if name != "save" else ""
        if "act" in data and "disabled" not in attributes:
            value = {
                "value": "0"
                if tag == "select" and "name" not in attributes
                else "on"
                if attributes.get("type") == "checkbox"
                else "3"
            }
            control = {"label": attributes.get("aria-label", ""), "form": form, "data": data | value}
            self.found.append(control)
        if tag not in _EMPTY_TAGS:
            self.open.append((attributes, form, None if "aria-label" in attributes else control))

    def handle_endtag(self, _tag):
        self.open.pop()

    def handle_data(self, text):
        for _, _, control in self.open:
            if control:
                control["label"] += text
