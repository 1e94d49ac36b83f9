import shutil
import socket
import subprocess
from contextlib import suppress

import pytest

from tests.environment import need
from tests.system.certificates import make_certificates
from tests.system.faults import free_port
from tests.system.installation import Installation, eventually


@pytest.fixture(scope="module")
def secure_redis(tmp_path_factory):
    """Its port, and the file of the authority that vouches for it as `localhost`."""
    need(shutil.which("redis-server") and shutil.which("openssl"), "redis-server and openssl")
    make_certificates(folder := tmp_path_factory.mktemp("tls"), "localhost")
    port = free_port()
    options = f"""--bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no
        --tls-cert-file localhost.pem --tls-key-file localhost.key --save"""

    def is_listening():
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return True

    with subprocess.Popen(["redis-server", *options.split(), ""], cwd=folder) as server:
        try:
            eventually(is_listening)
            yield port, folder / "ca.pem"
        finally:
            server.kill()


@pytest.mark.parametrize(
    ("address", "system_trusts_it", "connects"),
    [
        ("localhost:{port}/0", False, False),
        ("localhost:{port}/0", True, True),
        ("127.0.0.1:{port}/0", True, False),
        ("localhost:{port}/0?ssl_ca_certs={ca}", False, True),
        ("127.0.0.1:{port}/0?ssl_ca_certs={ca}", False, False),
    ],
)
def test_redis_must_prove_its_name(secure_redis, tmp_path, address, system_trusts_it, connects):
    port, ca = secure_redis
    installation = Installation(tmp_path, REDIS_URL=f"rediss://{address.format(port=port, ca=ca)}")
    if system_trusts_it:
        installation.environment["SSL_CERT_FILE"] = str(ca)
    assert installation.value("is_broker_up()", "from portal.core.jobs import *") is connects
