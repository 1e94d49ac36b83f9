import subprocess
import sys
import sysconfig
from urllib.request import Request, urlopen
from zipfile import ZipFile

from django.conf import settings

from tests.system.installation import Installation


def test_a_wheel_runs_the_demo_away_from_the_checkout(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, settings.ASSETS]
    subprocess.run(build, check=True, capture_output=True)
    ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "installed")
    # A bare interpreter borrows the dependencies, but not the link that leads to the checkout.
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    path = f"{tmp_path / 'installed'}:{sysconfig.get_path('purelib')}"
    installation = Installation(tmp_path, PYTHONPATH=path)
    installation.program = [tmp_path / "bare/bin/python", "-c", "import portal.cli as c; c.main()"]
    with installation.serving("demo") as demo:
        with urlopen(Request(demo.address, headers={"Accept-Language": "es"})) as page:
            assert "Descubre qué aprender ahora" in page.read().decode()
        with urlopen(f"{demo.address}static/ergo.css") as styles:
            assert styles.headers.get_content_type() == "text/css"
