"""A learning platform on loopback. Its LTI messages are made and checked by Open edX's code."""

import json
import sys
from html import escape
from importlib import import_module
from pathlib import Path
from types import ModuleType

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from tests.environment import need
from tests.server import Answer

PACKAGES = Path(sys.prefix) / "platform"
HTML = {"Content-Type": "text/html"}


def open_edx(name):
    """The package's own first lines would import a whole course runtime."""
    need(PACKAGES.is_dir(), "Open edX's LTI library (make .venv/platform)")
    if "lti_consumer" not in sys.modules:
        sys.path.append(str(PACKAGES))
        package = sys.modules["lti_consumer"] = ModuleType("lti_consumer")
        package.__path__ = [str(PACKAGES / "lti_consumer")]
    return import_module(f"lti_consumer.{name}")


class Platform:
    def __init__(self):
        self.address, self.tool, self.placed = "", [], []
        key = rsa.generate_private_key(65537, 2048)
        self.key = key.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.NoEncryption(),
        ).decode()

    def consumer(self):
        start, launch, keyset = self.tool
        consumer = open_edx("lti_1p3.consumer").LtiAdvantageConsumer(
            self.address, start, launch, "ergo", "1", self.key, "key", [launch], None, keyset
        )
        consumer.enable_deep_linking(launch, f"{self.address}/placed")
        return consumer

    def __call__(self, path, query):
        pages = {
            "/keys": self.keys,
            "/course": self.course,
            "/auth": self.auth,
            "/placed": self.place,
        }
        return Answer(pages[path](query), 200, HTML) if path in pages else Answer("", 404)

    def keys(self, query):
        return json.dumps(self.consumer().get_public_keyset())

    def course(self, query):
        data = open_edx("data").Lti1p3LaunchData(
            query["role"], query["role"], 1, "link", message_type=query["message"]
        )
        address = escape(self.consumer().prepare_preflight_url(data))
        return f'<h1>LMS</h1><iframe src="{address}" width="1000" height="600"></iframe>'

    def auth(self, query):
        consumer, role = self.consumer(), query["login_hint"]
        consumer.set_user_data(role, role, f"The {role}")
        consumer.set_resource_link_claim("link")
        consumer.set_context_claim("c1", context_title="Computing")
        for item in self.placed:
            consumer.set_dl_content_launch_parameters(item["url"], item["custom"])
        fields = "".join(
            f'<input name="{name}" value="{escape(value)}">'
            for name, value in consumer.generate_launch_request(query).items()
        )
        return (
            f'<form method="post" action="{escape(query["redirect_uri"])}">{fields}</form>'
            "<script>document.forms[0].submit()</script>"
        )

    def place(self, query):
        self.placed = self.consumer().check_and_decode_deep_linking_token(query["JWT"])
        return f"<h1>Placed {escape(self.placed[0]['title'])}</h1>"
