"""The requests that `speed` times, on the home that ERGO_HOME names. Pages' times go to a file."""

import json
import os
import sys
from pathlib import Path

import django

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
    django.setup()
    from benchmarks import pages, serving, web

    students = serving.random_students()
    with web.web_server() as port:
        serving.compare(port, students)
        pages.add_class()
        Path(sys.argv[1]).write_text(json.dumps(pages.time_pages(port)))
