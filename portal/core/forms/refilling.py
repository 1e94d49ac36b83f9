"""Writes a POST's values back into the form that sent them, in a freshly rendered page."""

from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag

from portal.core.forms.merging import OPENED

Fields = dict[str, list[str]]
CONTROLS = "input[name]:not([type=hidden], [type=file], [type=password]), textarea, select"


def refill(page: str, path: str, action: str, fields: Fields) -> str | None:
    """Returns the page with its form filled in, or None if that form has gone or changed."""
    document = BeautifulSoup(page, "html.parser")
    for form in document.select("form[method=post]"):
        controls = form.select(CONTROLS)
        is_sender = action in _targets(document, form, path) and _has_hidden_values(form, fields)
        if is_sender and any(control["name"] in fields for control in controls):
            break
    else:
        return None
    for control in controls:
        _fill(control, fields.get(str(control["name"]), []))
    # The values were typed over what was stored then, so changes made since must still be noticed.
    for digests in form.select(f"[name$={OPENED}]"):
        digests["value"] = fields.get(str(digests["name"]), [digests["value"]])[0]
    for folded in form.find_parents("details"):
        folded["open"] = ""
    form["data-unsaved"] = ""
    return str(document)


def _targets(document: Tag, form: Tag, path: str) -> set[str]:
    """Returns the paths that the form's buttons send it to."""
    buttons = document.find_all(formaction=True, form=str(form.get("id")))
    addresses = [form.get("action", ""), *(button["formaction"] for button in buttons)]
    return {urlsplit(urljoin(path, str(address))).path for address in addresses}


def _has_hidden_values(form: Tag, fields: Fields) -> bool:
    """Tells apart forms with one address, such as those on a list of cards."""
    hidden = (
        one
        for one in form.select("[type=hidden]")
        if one["name"] in fields and one["name"] != "next" and not str(one["name"]).endswith(OPENED)
    )
    return all(one.get("value", "") in fields[str(one["name"])] for one in hidden)


def _fill(control: Tag, values: list[str]) -> None:
    if control.name == "select":
        for option in control.select("option"):
            _set_flag(option, "selected", option.get("value") in values)
    elif control.get("type") in ("checkbox", "radio"):
        _set_flag(control, "checked", control.get("value", "on") in values)
    elif values and control.name == "textarea":
        control.string = f"\n{values[0]}"  # Browsers drop a line end that follows the tag.
    elif values:
        control["value"] = values[0]


def _set_flag(element: Tag, name: str, is_on: bool) -> None:
    if is_on:
        element[name] = ""
    else:
        del element[name]
