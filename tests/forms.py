"""Reads a page's forms and sends them as a browser without JavaScript would."""

from copy import deepcopy
from dataclasses import dataclass
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag
from django.test import Client


@dataclass
class Form:
    """A form, as one of its buttons sends it."""

    browser: "Browser"
    page: str
    button: Tag
    controls: list[Tag]
    action: str
    values: dict[str, list]

    def fill(self, **values):
        for name, value in values.items():
            self.values[name] = value if isinstance(value, list) else [value]
        return self

    def send(self, **options):
        for value in (value for own in self.values.values() for value in own):
            if hasattr(value, "seek"):
                value.seek(0)
        headers = {"Referer": f"http://testserver{self.page}", **options.pop("headers", {})}
        return self.browser.post(self.action, self.values, headers=headers, **options)

    def send_twice(self, between=lambda: None):
        """As a double click does: the browser drops the first answer, and its cookies."""
        cookies = deepcopy(self.browser.cookies)
        first = self.send()
        between()
        self.browser.cookies = cookies
        return first, self.send()


class Browser(Client):
    def __init__(self, person=None):
        super().__init__(enforce_csrf_checks=True)
        if person:
            self.force_login(person)

    def forms(self, answer):
        page = answer.wsgi_request.get_full_path()
        document = BeautifulSoup(answer.text, "html.parser")
        for form in document.select("form[method=post]"):
            owned = form.select("input, textarea, select, button")
            owned += document.select(f"[form={form['id']}]") if form.has_attr("id") else []
            controls = [one for one in owned if one.name != "button" and one.has_attr("name")]
            for button in (one for one in owned if one.name == "button"):
                values = {}
                for control in (*controls, *[button] * button.has_attr("name")):
                    values.setdefault(control["name"], []).extend(_values(control))
                action = urljoin(page, button.get("formaction") or form.get("action", ""))
                yield Form(self, page, button, controls, action, values)

    def form(self, page, label):
        """The first whose button begins with `label`. `page` is an address or an answer."""
        answer = self.get(page) if isinstance(page, str) else page
        return next(one for one in self.forms(answer) if one.button.text.strip().startswith(label))

    def end_session(self):
        self.session.delete()

    def sign_in(self, answer, person):
        """From the answer that leads to the sign-in page, to the page that signing in leads to."""
        person.set_password("a long phrase")
        person.save()
        form = self.form(answer.get("HX-Redirect") or answer["Location"], "Sign in")
        return form.fill(username=person.username, password="a long phrase").send(follow=True)


def _values(control):
    if control.name == "textarea":
        return [control.text.removeprefix("\n").replace("\r\n", "\n").replace("\n", "\r\n")]
    if control.name == "select":
        chosen = control.select("[selected]")
        first = [] if control.has_attr("multiple") else control.select("option")[:1]
        return [option["value"] for option in chosen or first]
    if control.get("type") in ("checkbox", "radio"):
        return [control.get("value", "on")] * control.has_attr("checked")
    return [] if control.get("type") == "file" else [control.get("value", "")]
