"""The `ergo` command, which is also `manage.py`."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from platformdirs import user_data_dir

from portal.home import create_home


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "portal.settings"
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    if sys.argv[1:2] == ["demo"] and not os.environ.get("ERGO_HOME"):
        os.environ["ERGO_HOME"] = user_data_dir("ergo-demo")
    try:
        # Django would swallow a mistake in the settings, and say that the command is unknown.
        import portal.settings  # noqa: F401

        if sys.argv[1:2] == ["migrate"] and not {"-h", "--help"} & set(sys.argv):
            create_home()
        execute_from_command_line()
    except ImproperlyConfigured as error:
        sys.exit(f"Error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    main()
