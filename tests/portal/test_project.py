import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.conf import settings

from tests.builders import ergo
from tests.environment import need

pytestmark = pytest.mark.one_database

SPANISH = Path("portal/locale/es/LC_MESSAGES/django.po")


def messages(root):
    with (root / SPANISH).open("rb") as file:
        return {message.id: message for message in read_po(file) if message.id}


@pytest.mark.django_db
def test_every_model_change_has_a_migration():
    assert ergo("makemigrations", "--check", "--dry-run").status == 0


def test_every_message_is_in_spanish_with_the_same_slots():
    for source, message in messages(settings.ASSETS).items():
        pairs = (
            zip(source, message.string, strict=True)
            if message.pluralizable
            else [(source, message.string)]
        )
        for english, spanish in pairs:
            assert spanish, english
            assert not message.fuzzy, english
            assert set(re.findall(r"%\(\w+\)\w", spanish)) == set(
                re.findall(r"%\(\w+\)\w", english)
            )


def test_the_catalogue_of_messages_is_up_to_date(tmp_path):
    need(shutil.which("xgettext"), "GNU gettext")
    for folder in ("portal", "templates"):
        shutil.copytree(settings.ASSETS / folder, tmp_path / folder)
    extract = [sys.executable, "-m", "django", "makemessages", "--locale", "es"]
    subprocess.run(extract, cwd=tmp_path, check=True, capture_output=True)
    assert messages(tmp_path).keys() == messages(settings.ASSETS).keys()
