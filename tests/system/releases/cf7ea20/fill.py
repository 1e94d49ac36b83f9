"""Fills an empty home with simulated data of every kind. It runs only on this release's code.

It prints what a later release must still show. Every person, password and key here is invented.
"""

# ruff: noqa: E402

import json
import os
from datetime import UTC, datetime
from hashlib import sha256
from uuid import uuid4

import django
from django.utils import timezone

# The data is old from the start, and what must not expire is dated far ahead.
AGE = datetime.now(UTC) - datetime(2025, 3, 3, 9, tzinfo=UTC)
FAR_AHEAD = datetime(2999, 1, 1, tzinfo=UTC)
timezone.now = lambda: datetime.now(UTC) - AGE
os.environ.update(DJANGO_SETTINGS_MODULE="portal.settings", ERGO_ALLOWED_HOSTS="testserver")
django.setup()

from django.db import connection
from django.test import Client
from portal.accounts.external import create_external
from portal.activity.attempts import mark_again, submit_attempt
from portal.activity.goals import set_goal
from portal.advice.models import Evaluation, ShownSuggestion
from portal.advice.rules import current_text, publish_rules

from portal.accounts.models import Token
from portal.accounts.people import create_person
from portal.accounts.tokens import issue_service_token, issue_token
from portal.activity.models import Find, Position
from portal.catalogue.editing import edit_object
from portal.catalogue.models import LearningObject, Repository, Subject
from portal.catalogue.prerequisites import add_prerequisite
from portal.core.commands import migrate_if_needed
from portal.core.jobs import request_rebuild
from portal.core.models import Job
from portal.courses.editing import copy_course, set_state
from portal.curation.models import Run
from portal.curation.tagging import replace_suggestions, tag_objects
from portal.lti.models import Platform
from tests import campus
from tests.files import SUBRIP, pdf, upload, wav
from tests.server import Source, page, record, serving

PASSWORD = "an invented password"
LMS = "https://lms.example.org"
TOPICS = {"Maths > Sets": "Sets", "Maths > Graphs": "Graphs", "Art > Clay": "Cerámica"}
FILES = {"Bell.wav": wav(1), "Worksheet.pdf": pdf(1)}


def sent(response):
    assert response.status_code < 400, response.content
    return response


def post_json(client, path, body, **options):
    return sent(client.post(f"/api/v1/{path}", body, "application/json", **options)).json()


def send_file(repository, name, rows):
    """Uploads a table, and confirms its dry run."""
    file = {"file": upload(name, rows)}
    run = sent(browsers["admin"].post(repository.get_absolute_url(), file))["Location"]
    campus.work()
    sent(browsers["admin"].post(f"{run}confirm/"))


migrate_if_needed()
campus.set_site(name="Riverside School", inactive_days=21)
roles = {"admin": "admin", "tess": "teacher", "theo": "teacher"}
roles |= dict.fromkeys(("ada", "bo", "cy"), "student")
people = {name: create_person(name, role, f"{name.title()} Núñez") for name, role in roles.items()}
for person in people.values():
    person.set_password(PASSWORD)
    person.is_simulated = True
    person.save()
admin, tess, theo, ada, bo, cy = people.values()
browsers = {name: campus.browser_of(person) for name, person in people.items()}
tokens = {name: issue_token(person, "Laptop")[1] for name, person in people.items()}
service = issue_service_token(admin, "Learning platform")

# The catalogue
shelf = Repository.objects.create(name="Shelf")
rows = [
    f"{word[0]}{n},{word} {n},https://example.org/{word[0]}{n},{path},en,"
    + (f"{word[0]}{n - 1}" if n == 2 else "")
    for path, word in TOPICS.items()
    for n in range(1, 7)
]
send_file(shelf, "shelf.csv", "\n".join(["id,title,url,subjects,language,requires", *rows]))
campus.work()
shelved = {obj.identifier: obj for obj in shelf.learning_objects.all()}
source = Source()
source.answers = [page(record("tides", "Tides"))]
with serving(source) as port:
    campus.ergo("harvest", f"http://127.0.0.1:{port}/oai")
Repository.objects.exclude(url="").update(
    name="Harvested", url="https://oai.example.org/", trusted_host="", harvest_days=0
)
edit_object(shelved["S3"], {"title": "Sets, as an editor named it"})
tag_objects(admin, [shelved["S4"].pk], campus.subject("Revision"), add=True)
tag_objects(admin, [shelved["G4"].pk], campus.subject("Maths > Graphs"), add=False)
add_prerequisite(tess, shelved["G3"], shelved["S1"])
replace_suggestions({shelved["G4"].pk: [campus.subject("Maths > Sets")]})
sent(browsers["admin"].post(f"/manage/subjects/{campus.subject('Art')}/", {"name": "Arts"}))

# A course with files of its own
course = campus.add_course(tess, [ada, bo, cy], ["Maths"], title="Discrete maths")
course.teachers.add(theo)
course.trusted.add(shelf)
course.accounts_made.add(bo)
group = course.groups.create(name="Mornings")
course.enrolments.filter(student=ada).update(group=group)
lesson = campus.teach(course, shelved["S1"], shelved["S2"], title="First steps")
lesson.text = "Bring a **pencil**."
lesson.save()
own = {}
for (name, content), visibility in zip(FILES.items(), ("everyone", "lessons"), strict=True):
    address = f"/manage/resources/new/?lesson={lesson.pk}"
    form = sent(browsers["tess"].post(address, {"file": upload(name, content)}))["Location"]
    sent(browsers["tess"].post(form, {"title": name, "visibility": visibility}))
    own[name] = LearningObject.objects.get(title=name)
bell, worksheet = own.values()
captions = {"captions-language": "es", "captions-file": upload("bell.srt", SUBRIP)}
sent(browsers["tess"].post(f"/manage/resources/{bell.pk}/captions/", captions))
campus.rule(course, "approve", shelved["G1"])
campus.rule(course, "pin", shelved["G5"], note="Read this first", group=group)
campus.rule(course, "block", shelved["C6"])
set_goal(course, shelved["G2"])

# Cy answers before the quiz is reworded. Then Ada passes and Bo fails.
quiz = campus.add_quiz(lesson, ["Maths > Sets"], "Checkpoint")
submit_attempt(cy, quiz, [[0], [2]])
quiz.questions[0]["text"] = "Is the empty set a set?"
quiz.save()
mark_again(quiz)
submit_attempt(ada, quiz, [[0], [0, 1]])
submit_attempt(bo, quiz, [[1], [2]])

# What students did
campus.set_profile(ada, ["Arts > Clay"], language="en", minutes=25)
campus.opens(ada, shelved["S1"], worksheet, progress=1, rating=5)
campus.opens(bo, shelved["S1"], shelved["G1"], shelved["C1"], progress=0.4)
campus.crowd_opens(3, shelved["S1"], shelved["S2"], shelved["G1"], progress=1)
sent(browsers["ada"].get("/"))
ada.devices.get_or_create(key="0" * 32)
ada.bookmarks.create(object=shelved["G6"])
ada.dismissals.create(object=shelved["S6"], reason="known")
Find.objects.create(student=ada, object=shelved["C2"])
Position.objects.create(student=ada, object=bell, share=0.5, covered="1" * 50 + "0" * 50)
goal = set_goal(ada, shelved["C2"])
set_goal(bo, Subject.objects.get(name="Graphs"))
ShownSuggestion.objects.create(student=ada, peer=bo, object=shelved["G1"])
statements = [
    {
        "id": str(uuid4()),
        "actor": {"mbox": "mailto:dee@example.org"},
        "verb": {"id": "http://adlnet.gov/expapi/verbs/completed"},
        "object": {"id": f"https://example.org/{name}"},
        "timestamp": "2025-02-01T10:00:00Z",
    }
    for name in ("S5", "unknown")
]
post_json(Client(), "xapi/statements", statements, headers={"Authorization": f"Bearer {service}"})

copy = copy_course(tess, course)
old = campus.add_course(tess, [ada], title="Last year")
campus.teach(old, shelved["C3"])
set_state(tess, old, "archived")

# LTI
platform = Platform.objects.create(
    name="Town LMS",
    address=LMS,
    issuer=LMS,
    client_id="ergo-client",
    deployments="1",
    authorization_url=f"{LMS}/auth",
    keys_url=f"{LMS}/keys",
)
platform.contexts.create(deployment="1", identifier="maths-101", course=course)
platform.launches.create(state="s" * 64, nonce="n" * 32)
launched = create_external(LMS, "user-7", "eve", "Eve Launched")

publish_rules(admin, current_text() + "support house_rule <- in_interests  weight 9  fixed\n")
campus.rebuild()
Evaluation.objects.create(students=0, rows=[])
api = Client(headers={"Authorization": f"Bearer {tokens['ada']}"})
exploration = post_json(api, "explorations/", {})
ratings = {"ratings": {path["id"]: 4 for path in exploration["paths"]}}
post_json(api, f"explorations/{exploration['id']}/ratings/", ratings)

# Work that no worker has begun
send_file(shelf, "late.csv", "id,title\nlate,Queued abacus\n")
request_rebuild()
Run.objects.filter(job__state=Job.State.QUEUED).update(started_at=FAR_AHEAD)
Token.objects.update(expires_at=FAR_AHEAD)


def titled(*objects):
    return [{"id": obj.pk, "title": obj.title} for obj in objects]


def outline(*, passed):
    materials = [{"object": one} for one in titled(shelved["S1"], shelved["S2"], bell, worksheet)]
    quizzes = [{"id": quiz.pk, "title": "Checkpoint", "passed": passed}]
    return {"lessons": [{"text": lesson.text, "materials": materials, "quizzes": quizzes}]}


result = f"/courses/{course.pk}/quizzes/{quiz.pk}/result/"
questions = [{"text": one["text"], "options": one["answers"]} for one in quiz.questions]
expected = {
    "password": PASSWORD,
    "tokens": tokens,
    "xapi": {"token": service, "statement": statements[0]},
    "rule": {"student": "ada", "name": "house_rule"},
    "queued title": "Queued abacus",
    "files": {
        f"/objects/{own[name].pk}/file/": sha256(content).hexdigest()
        for name, content in FILES.items()
    },
    "keyset": Client().get("/lti/jwks/").json(),
    "launch": {
        "issuer": LMS,
        "client": platform.client_id,
        "platform": platform.pk,
        "deployment": "1",
        "context": "maths-101",
        "subject": "user-7",
        "name": launched.name,
        "course": course.pk,
    },
    "exported": [
        {"identifier": "S2", "requires": ["S1"]},
        {"identifier": "G3", "requires": ["S1"]},
        {"identifier": "S3", "title": "Sets, as an editor named it"},
        {"identifier": "S4", "subjects": ["Maths > Sets", "Revision"]},
        {"identifier": "C1", "title": "Cerámica 1", "subjects": ["Arts > Clay"]},
        {"identifier": "oai:tides", "repository": "Harvested"},
    ],
    "api": {
        "ada": {
            f"courses/{course.pk}/": outline(passed=True),
            f"courses/{old.pk}/": {"title": "Last year", "state": "archived"},
            f"quizzes/{quiz.pk}/": {"pass_mark": 70, "questions": questions},
            "me/": {"username": "ada", "profile": {"minutes": 25}},
            "me/history/": {"results": [{"object": one} for one in titled(worksheet)]},
            "bookmarks/": {"results": [{"object": one} for one in titled(shelved["G6"])]},
            "dismissals/": {"results": [{"reason": "known"}]},
            "goals/": {"results": [{"id": goal.pk}]},
            f"explorations/{exploration['id']}/": {"generation": 2},
            "objects/?q=ceramica": {"results": titled(shelved["C1"])},
        },
        "bo": {f"courses/{course.pk}/": outline(passed=False)},
        "tess": {
            f"courses/{copy.pk}/": {
                "state": "draft",
                "lessons": [{"materials": [{"object": {"title": name}} for name in FILES]}],
            },
            f"courses/{course.pk}/decisions/": {
                "results": [{"verdict": "block"}, {"verdict": "pin", "note": "Read this first"}]
            },
        },
    },
    "pages": {
        "ada": {
            result: ["scored 100%", "Is the empty set a set?"],
            f"/objects/{bell.pk}/captions/es/": ["A quiet hum, ¿no?"],
        },
        "bo": {result: ["scored 0%", "Sets 1"]},
        "cy": {result: ["scored 50%", "One?"]},
        "theo": {f"/courses/{course.pk}/progress/export/": ["ada,Ada Núñez,Mornings", ",50\r\n"]},
        "admin": {
            "/manage/settings/": ["Riverside School"],
            "/manage/rules/edit/": ["support house_rule"],
            "/manage/connections/": ["Town LMS", "Learning platform"],
        },
    },
}
connection.close()
print(json.dumps(expected))
