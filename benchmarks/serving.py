"""Times requests for random students in the home that ERGO_HOME names. `speed` runs this."""

import os
import random
import time
from statistics import median
from urllib.parse import urlencode

import django

STUDENTS = 50


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "portal.settings"
    django.setup()
    from django.conf import settings
    from django.test import Client

    from portal.accounts.people import active_students
    from portal.accounts.tokens import issue_token
    from portal.catalogue.models import LearningObject

    settings.ROOT_URLCONF = "benchmarks.bare"
    students = list(active_students())
    clients = []
    for student in random.Random(0).sample(students, min(STUDENTS, len(students))):
        headers = {"Authorization": f"Bearer {issue_token(student)[1]}", "Host": "localhost"}
        clients.append(Client(headers=headers))
        clients[-1].force_login(student)
        clients[-1].get("/bare/")  # A client's first request also loads the middleware.

    def milliseconds(client: Client, url: str) -> float:
        started = time.perf_counter()
        assert client.get(url).status_code == 200
        return 1000 * (time.perf_counter() - started)

    obj = LearningObject.objects.latest("pk")
    page, search = obj.get_absolute_url(), urlencode({"q": obj.title.split()[0]})
    urls = (
        *("/bare/", "/api/v1/recommendations/", f"/api/v1/objects/?{search}"),
        *("/", page, f"{page}why/", "/library/", f"/library/?{search}", "/profile/"),
    )
    times = {url: median(milliseconds(client, url) for client in clients) for url in urls}
    for url, taken in times.items():
        print(f"GET {url}: {taken:.1f} ms, {taken / times['/bare/']:.1f} × the bare view")


if __name__ == "__main__":
    main()
