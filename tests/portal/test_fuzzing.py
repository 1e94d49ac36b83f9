"""Every parser gets good input with random damage, and must give a result or a user's error."""

import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from lxml import etree

from portal.accounts.device_detection import classify
from portal.accounts.devices import _read_probe
from portal.accounts.models import User
from portal.activity.importing import import_activity
from portal.activity.xapi.importing import import_statements
from portal.catalogue.captions import as_webvtt
from portal.catalogue.formats.cartridge import Cartridge
from portal.catalogue.formats.packages import open_archive
from portal.catalogue.formats.qti import read_questions
from portal.catalogue.formats.reading import read_file
from portal.catalogue.formats.skos import read_concepts
from portal.catalogue.listing import current_listing
from portal.catalogue.models import LearningObject
from portal.core.errors import UserError
from portal.core.report import Report
from portal.courses.rosters import read_roster
from portal.search.matching import match
from tests.builders import add_object, add_student, browser_of
from tests.files import SUBRIP, stored, wav, zipped
from tests.portal.activity.test_xapi import statement
from tests.portal.teaching.test_cartridges import FILES as CARTRIDGE
from tests.server import page, record

LOM = """<lom xmlns="http://ltsc.ieee.org/xsd/LOM"><general><title>
<string language="en">Sets</string>
</title><language>en</language><keyword><string>a, b</string></keyword></general>
<lifeCycle><contribute>
<role><value>author</value></role><entity>BEGIN:VCARD&#10;FN:A. Writer&#10;END:VCARD</entity><date>
<dateTime>2020-01-02</dateTime></date></contribute></lifeCycle><technical><size>12</size><location>
https://a.test/</location><duration><duration>PT1H</duration></duration></technical></lom>"""
MANIFEST = f"""<manifest identifier="m"><metadata>{LOM}</metadata><organizations><organization>
<title>Sets</title><item identifierref="r"><title>One</title></item></organization></organizations>
<resources><resource identifier="r" type="webcontent" href="a.html"/></resources></manifest>"""
LRMI = {
    "@context": "https://schema.org/",
    "@type": "LearningResource",
    "name": "Sets",
    "url": "https://a.test/",
    "about": [{"prefLabel": {"en": "Maths"}}],
    "author": [{"name": "A. Writer"}],
    "timeRequired": "PT5M",
    "datePublished": "2020-01-02",
}
SKOS = """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
<urn:a> a s:Concept ; s:prefLabel "A"@en .
<urn:b> a s:Concept ; s:prefLabel "B"@en ; s:altLabel "b" ; s:broader <urn:a> ."""
QTI = """<assessment><item><presentation><material><mattext>One?</mattext></material>
<response_lid><render_choice><response_label ident="1">
<material><mattext>Yes</mattext></material></response_label>
</render_choice></response_lid></presentation>
<resprocessing><respcondition><conditionvar><varequal>1
</varequal></conditionvar><setvar>100</setvar></respcondition></resprocessing>
</item></assessment>"""
OBJECTS = (
    "id,title,url,subjects,duration,size,date\na,Sets,https://a.test,A>B|C,1:00:00,1 MB,2020\n"
)
ACTIVITY = "student,object,time,progress,rating\nx,sets,25/03/2026 10:00,50%,4\n"
RATED = statement("rated", "sets", result={"score": {"raw": 4, "min": 0, "max": 5}})


def objects(path):
    return list(read_file(path, None, Report()))


def packaged(path):
    path.write_bytes(zipped({"imsmanifest.xml": path.read_bytes()}))
    return objects(path)


def in_cartridge(name):
    def read(path):
        path.write_bytes(zipped(CARTRIDGE | {name: path.read_bytes()}))
        with open_archive(path, report := Report()) as archive:
            return Cartridge(archive, report).modules()

    return read


def ranged(path):
    if not (sound := LearningObject.objects.filter(identifier="hum").first()):
        sound = add_object("hum", format="audio/wav", file=stored(wav(1)))
    headers = {"Range": path.read_text("latin-1")}
    client = browser_of(User.objects.first() or add_student())
    answer = client.get(f"/objects/{sound.pk}/file/", headers=headers)
    assert answer.status_code in (200, 206, 416)
    return answer.getvalue()


def questions(path):
    with suppress(etree.XMLSyntaxError):
        return read_questions(etree.fromstring(path.read_bytes()))


def searched(path):
    listing = current_listing()
    return match(listing, listing.is_listed, path.read_text(errors="replace")).everywhere.size


def probed(path):
    text = path.read_text(errors="replace")
    return classify(text, 0, {"Sec-CH-UA-Form-Factors": text}, _read_probe(text))


READERS = {
    "objects.csv": (OBJECTS, objects),
    "lom.xml": (LOM, objects),
    "oai.xml": (page(record("a"), record("b")).body, objects),
    "lrmi.json": (json.dumps(LRMI), objects),
    "package.zip": (MANIFEST, packaged),
    "page.html": (f'<script type="application/ld+json">{json.dumps(LRMI)}</script>', objects),
    "lines.jsonl": (json.dumps(LRMI) + "\n", objects),
    **{
        f"cartridge-{name.replace('/', '-')}.imscc": (CARTRIDGE[name], in_cartridge(name))
        for name in ("imsmanifest.xml", "wiki_content/page.html", "link.xml", "talk.xml")
    },
    "range": ("bytes=10-99", ranged),
    "skos.ttl": (SKOS, lambda path: read_concepts(path, Report())),
    "qti.xml": (QTI, questions),
    "activity.csv": (ACTIVITY, lambda path: import_activity(path).counts),
    "xapi.json": (json.dumps(RATED), lambda path: import_statements(path, None).counts["new"]),
    "roster.csv": ("name,username,group\nA B,ab,1\n", lambda path: read_roster(path, Report())),
    "captions.srt": (SUBRIP, lambda path: as_webvtt(path.read_bytes())),
    "search": ("sets", searched),
    "probe": ("width=360&height=740&touch=5&coarse=1&unplayable=webm", probed),
}
PIECES = st.binary(max_size=3) | st.sampled_from(
    [
        piece.encode()
        for piece in (
            *("", "\0", "\n", '"', ",", "<", ">", "[", "{", "\\", "-", ":", "%", "²", "٣", "İ"),
            *(
                "9" * 30,
                "9" * 5000,
                "1e999",
                "NaN",
                "null",
                "[]",
                "{}",
                "\\ud800",
                "\\u0000",
                "&#0;",
            ),
        )
    ]
)
DAMAGE = st.lists(st.tuples(st.integers(0, 999), st.integers(0, 12), PIECES), max_size=4)


@pytest.mark.one_database
@pytest.mark.parametrize("name", READERS)
def test_damaged_input_is_read_or_refused(db, tmp_path, name):
    add_object("sets")
    (good, read), path = READERS[name], tmp_path / name
    path.write_text(good)
    assert read(path)

    @settings(suppress_health_check=list(HealthCheck), deadline=5000)
    @given(DAMAGE)
    @example([(0, 10_000, b"[" * 100_000)])
    def damaged(damage):
        data = bytearray(good.encode())
        for place, length, piece in damage:
            start = place * len(data) // 1000
            data[start : start + length] = piece
        path.write_bytes(data)
        with suppress(UserError):
            read(path)

    damaged()
