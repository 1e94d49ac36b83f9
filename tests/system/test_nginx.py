"""Behind a real nginx, with the configuration that the manual gives."""

import re
import shutil
import ssl
import subprocess

import httpx
import pytest

from tests.environment import need
from tests.files import wav
from tests.system.certificates import make_certificates
from tests.system.faults import free_port
from tests.system.installation import PATIENCE_SECONDS, Installation, answers, eventually
from tests.system.wire import ROOT, signed_in

BUFFERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def configuration(folder, port, upstream):
    manual = (ROOT / "docs/deployment.md").read_text()
    site = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    for written, own in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/ergo": f"{folder}/localhost",
        "http://127.0.0.1:8000": upstream.rstrip("/"),
    }.items():
        site = site.replace(written, own)
    paths = "".join(f"{name}_temp_path {folder}/{name};" for name in BUFFERS)
    return f"""daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
        http {{ access_log off; {paths} {site} }}"""


@pytest.fixture(scope="module")
def portal(tmp_path_factory):
    """Its public address, the server behind the proxy, and a teacher's client."""
    nginx = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    need(nginx and shutil.which("openssl"), "nginx and openssl")
    make_certificates(folder := tmp_path_factory.mktemp("nginx"), "localhost")
    public = f"https://localhost:{(port := free_port())}"
    (installation := Installation(folder, ERGO_URL=public)).fill()
    headers = signed_in(*installation.add_teacher()) | {"Origin": public}
    trust = ssl.create_default_context(cafile=folder / "ca.pem")
    client = httpx.Client(base_url=public, headers=headers, verify=trust, timeout=PATIENCE_SECONDS)
    with installation.serving("serve") as server, client:
        (folder / "nginx.conf").write_text(configuration(folder, port, server.address))
        with subprocess.Popen([nginx, "-e", "stderr", "-c", folder / "nginx.conf"]) as proxy:
            try:
                eventually(lambda: answers(f"{public}/healthz", verify=trust))
                yield public, server, client
            finally:
                proxy.terminate()


def test_join_links_and_printed_passwords_have_the_public_address(portal):
    public, server, client = portal
    assert f"{public}/join/?code=" in client.get("/courses/1/people/").text
    Installation(server.folder).value("Course.objects.get().accounts_made.add(1)")
    passwords_page = client.post(
        "/courses/1/people/students/", data={"action": "reset", "student": 1, "confirmed": 1}
    )
    assert f"<dd>{public}</dd>" in passwords_page.text


def test_a_large_upload_passes_and_the_api_gives_public_addresses(portal):
    public, _server, client = portal
    sent = client.post("/manage/resources/new/", files={"file": ("talk.wav", wav(500))})
    assert sent.status_code == 302
    address = client.get("/api/v1/objects/4/").json()["download"]["url"]
    assert address.startswith(f"{public}/")
    assert client.get(address).content == wav(500)
    assert client.get("/api/v1/objects/?limit=1").json()["next"].startswith(f"{public}/")


def test_plain_http_is_sent_to_the_public_address(portal):
    public, server, _client = portal
    assert httpx.get(f"{server.address}join/").headers["Location"] == f"{public}/join/"
