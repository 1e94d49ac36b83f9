import json
from datetime import date

import pytest
from django.core.management import CommandError

from portal.catalogue.models import LearningObject, Repository, Subject
from tests.builders import add_object, ergo, subject
from tests.files import zipped

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

IEEE = """<?xml version="1.0" encoding="UTF-8"?><lom xmlns="http://ltsc.ieee.org/xsd/LOM"><general>
<title><string language="en">Fractions</string>
<string language="fr">Les fractions &amp; vous</string>
</title><language>fr</language><keyword><string>moitié</string></keyword>
<keyword><string>tiers</string></keyword></general><lifeCycle><contribute>
<role><source>LOMv1.0</source><value>author</value></role><entity>BEGIN:VCARD
FN:A school
END:VCARD</entity><date><dateTime>2020-03-25</dateTime></date></contribute></lifeCycle>
<technical><format>application/pdf</format><location>https://a.test/?a=1&amp;b=2</location></technical>
<educational><interactivityType><source>LOMv1.0</source><value>expositive</value></interactivityType>
<typicalLearningTime><duration>PT45M</duration><description><string>or so</string></description>
</typicalLearningTime></educational><rights><cost><value>no</value></cost></rights>
<classification><purpose><value>discipline</value></purpose><taxonPath><taxon><entry><string>Maths
</string></entry></taxon><taxon><id>2</id><entry><string>Number</string></entry></taxon></taxonPath>
</classification></lom>"""
ROUGH = """<!-- before the declaration --><?xml version="1.0" encoding="ISO-8859-1"?>
<metadata><o:OBAA xmlns:o="urn:one urn:two"><o:General><o:TITLE><langstring xml:lang="x-none">
&lt;b&gt;Les&nbsp;fractions&lt;/b&gt; & vous</langstring></o:TITLE>
<language>http://a.test/iso639-2/FRE</language><keyword>moitié; tiers</keyword></o:General>
<lifecycle><contribute><role>Author</role><centity><vcard>BEGIN:VCARD VERSION:3.0 N:school;A;;
</vcard></centity>
<centity><vcard>BEGIN:VCARD END:VCARD</vcard></centity>
<date>25-03-2020</date></contribute>
</lifecycle><technical><format>PDF</format><size>big</size><location>index.html</location>
<location> https://a.test/?a=1&b=2 </location></technical><educational>
<interactivitytype>Expositivo</interactivitytype><difficulty>none</difficulty>
<typicallearningtime>P2700.14S</typicallearningtime></educational><rights><cost>Nao</cost></rights>
<classification><taxonpath><taxon><entry>Maths</entry><taxon><entry>Number</entry></taxon></taxon>
</taxonpath></classification><classification><purpose>educational level</purpose><taxonpath><taxon>
<entry>Year 4</entry></taxon></taxonpath></classification></o:OBAA></metadata>"""
DUBLIN_CORE = """<record xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:title>Les fractions &amp; vous
</dc:title><dc:creator>A school</dc:creator><dc:subject>moitié, tiers</dc:subject>
<dc:date>2024-01-01T10:00:00Z</dc:date><dc:date>2020-03-25</dc:date><dc:format>12 pages</dc:format>
<dc:format>application/pdf</dc:format><dc:identifier>ISBN 1</dc:identifier>
<dc:identifier>https://a.test/?a=1&amp;amp;b=2</dc:identifier><dc:language>fre</dc:language></record>"""
RESOURCE = {
    "@type": ["LearningResource"],
    "schema:name": {"@value": "Les fractions & vous"},
    "url": "https://a.test/?a=1&b=2",
    "inLanguage": {"name": "French", "alternateName": "fr"},
    "keywords": "moitié, tiers",
    "author": [{"@type": "Organization", "name": "A school"}],
    "dateCreated": "2020-03-25T",
    "encodingFormat": "application/pdf",
}
GRAPH = json.dumps(
    {"@context": "https://schema.org", "@graph": [{"@type": "Person", "name": "P"}, RESOURCE]}
)
LINKED = json.dumps(
    [
        {"@id": "_:a", "@type": "Person", "givenName": "A", "familyName": "school"},
        {"@type": "AlignmentObject", "name": "Year 4"},
        {"@type": "ImageObject", "url": "https://a.test/logo.png"},
        {
            "@type": "WebPage",
            "name": "Home",
            "mainEntity": RESOURCE
            | {
                "schema:name": [
                    {"@value": "Fractions", "@language": "en"},
                    {"@value": "Les fractions & vous", "@language": "fr"},
                ],
                "author": {"@id": "_:a"},
                "keywords": {"@list": ["moitié", "tiers"]},
            },
        },
    ]
)
IN_CONTAINERS = DUBLIN_CORE.replace(
    "Les fractions &amp; vous",
    '<Alt><li xml:lang="en">Fractions</li><li xml:lang="fr">Les fractions &amp; vous</li></Alt>',
).replace("12 pages", "12 pages of text in c. 3 columns")
SCRIPT = '<script type="application/ld+json">{}</script>'
COMMON = {
    "title": "Les fractions & vous",
    "url": "https://a.test/?a=1&b=2",
    "language": "fr",
    "keywords": ["moitié", "tiers"],
    "authors": ["A school"],
    "date": "2020-03-25",
    "format": "application/pdf",
}
LOM = COMMON | {
    "interactivity_type": "expositive",
    "learning_time": 2700,
    "cost": "no",
    "difficulty": "",
    "size": None,
    "subjects": ["Maths > Number"],
}
MANIFEST = """<manifest identifier="m1"><metadata><location>{}</location></metadata>
<organizations default="b"><organization identifier="a"><title>Other</title></organization>
<organization identifier="b">
<title>Outline</title></organization></organizations><resources><resource>
<file href="$IMS-CC-FILEBASE$/a%20b.html"/>
<file href="$1EdTech-CC-FILEBASE$/lost.html"/></resource>
</resources></manifest>"""


def exported():
    return [json.loads(line) for line in ergo("export_objects").out.split("\n")[:-1]]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("ieee.xml", IEEE, LOM),
        ("wide.XML", IEEE.replace("UTF-8", "UTF-16").encode("utf-16"), LOM),
        ("rough.xml", ROUGH.encode("latin-1"), LOM),
        ("dc.xml", DUBLIN_CORE, COMMON),
        ("graph.json", GRAPH, COMMON),
        ("containers.xml", IN_CONTAINERS, COMMON),
        ("linked.json", LINKED, COMMON),
        ("page.html", SCRIPT.format("") + SCRIPT.format(GRAPH), COMMON),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_every_dialect_gives_the_same_record_and_its_original_is_kept(
    table, name, content, expected
):
    assert ergo("import_objects", table(content, name)).status == 0
    (found,) = exported()
    assert {field: found[field] for field in expected} == expected
    assert "fractions" in LearningObject.objects.get().original
    assert "0 new, 0 changed, 1 unchanged" in ergo("import_objects", table(content, name)).out


@pytest.mark.parametrize(
    "card",
    [
        "\nFN:École A\nNICKNAME:e\nSOUND;VALUE=uri:a.wav\n",
        "\nfn:École A\n",
        "\nFN;ENCODING=QUOTED-PRINTABLE:=C3=89cole A\n",
        " FN:École A PHOTO;VALUE=uri:a.png ",
    ],
)
def test_a_vcard_gives_its_name_alone(table, card):
    ergo("import_objects", table(IEEE.replace("\nFN:A school\n", card), "a.xml"))
    assert exported()[0]["authors"] == ["École A"]


def test_a_word_for_nothing_is_blank_only_where_it_stands_alone(table):
    ergo("import_objects", table("title,keywords\nA,null|NaN|-\nB,Na\nC,NaN\n"))
    assert [found["keywords"] for found in exported()] == [["null", "NaN"], ["Na"], []]


def test_a_package_under_a_wrapper_folder_with_a_missing_file(table, tmp_path):
    members = {
        "Unit/imsmanifest.xml": MANIFEST.format("meta/lom.xml"),
        "Unit/meta/LOM.xml": IEEE,
        "Unit/a b.html": "",
    }
    outcome = ergo("import_objects", table(zipped(members), "unit.imscc"))
    assert outcome.err.splitlines() == [
        f"Warning: {tmp_path}/unit.imscc, 'lost.html': the manifest lists a file that is missing"
    ]
    assert exported()[0]["subjects"] == LOM["subjects"]


@pytest.mark.parametrize("location", ["../secret.xml", "{}/secret.xml", "link.xml"])
def test_a_packages_paths_cannot_reach_outside(table, tmp_path, location):
    (tmp_path / "secret.xml").write_text(IEEE)
    (tmp_path / "unit").mkdir()
    (tmp_path / "unit/link.xml").symlink_to(tmp_path / "secret.xml")
    manifest = MANIFEST.format(location.format(tmp_path))
    (tmp_path / "unit/imsmanifest.xml").write_text(manifest)
    archive = table(zipped({"unit/imsmanifest.xml": manifest, "secret.xml": IEEE}), "unit.zip")
    for path in (tmp_path / "unit", archive):
        assert "is not in the package" in ergo("import_objects", path).err
        assert [found["title"] for found in exported()] == ["Outline"]


LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
TITLED = "<lom><general><title>{}</title></general></lom>"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.xml",
            '<!DOCTYPE a [<!ENTITY x SYSTEM "file://SECRET">]>' + TITLED.format("&x;"),
            "not valid XML",
        ),
        (
            "a.xml",
            f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]>' + TITLED.format("&e10;"),
            "not valid XML",
        ),
        ("a.xml", "<a>" * 5000 + "</a>" * 5000, "not valid XML"),
        ("a.xml", IEEE[:-20], "not valid XML"),
        ("a.xml", "<html/>", "holds no record"),
        ("a.json", "[" * 100_000, "nests over 50 levels"),
        ("a.json", '{"name": "A" "url": 1}', r"not valid JSON: .* \(line 1, column 14\)"),
        ("a.json", "{}", "holds no record"),
        ("a.zip", "PK", "no ZIP archive"),
    ],
    ids=["entity", "laughs", "deep", "cut", "html", "deep json", "bad json", "empty json", "zip"],
)
def test_a_file_that_is_invalid_or_past_a_limit_says_so(table, name, content, message):
    with pytest.raises(CommandError, match=message):
        ergo("import_objects", table(content.replace("SECRET", str(table("secret"))), name))
    assert not Repository.objects.exists()


def test_an_archive_that_expands_too_far_is_refused(table):
    with pytest.raises(CommandError, match="unpacks to over 100 MB"):
        ergo("import_objects", table(zipped({"imsmanifest.xml": bytes(100_000_001)}), "a.zip"))


def test_one_bad_record_never_stops_the_rest(table):
    xml = table(f"<all>{TITLED.format('A')}{TITLED.format('')}{TITLED.format('B')}</all>", "a.xml")
    lines = table('{"title": "C"}\n{"title": \n{"title": "D", "size": "big"}\n', "a.jsonl")
    outcome = ergo("import_objects", xml, lines)
    assert [found["title"] for found in exported()] == ["A", "B", "C"]
    for place in (
        "a.xml, record 2, title: every object needs",
        "line 2 is not valid",
        "line 3, size",
    ):
        assert place in outcome.err


@pytest.mark.parametrize(("form", "suffix"), [("jsonl", "jsonl"), ("csv", "csv"), ("lom", "xml")])
def test_export_then_import_loses_nothing(table, form, suffix):
    add_object(
        "=1|x", r"A \> B > C\|D|Art", title="-<b>x</b> &amp; '=y",
        description='Two\n\n"lines", é',
        keywords=["a|b", "c, d; e", "2 * 3", "back\\"],
        authors=["Museum, The; Annex", "b@a.test"],
        language="elvish", types=["exercise", "odd"], requires=["later", "a|b"],
        date=date(1999, 2, 1),
        size=0, duration=61, learning_time=3600, quality=0.25, visibility="teachers",
        cost="yes",
        text="## Hi\n\n    code", url="https://a.test/?a=1&amp;b", publisher="P",
        contexts=["school"],
    )  # fmt: skip
    add_object("=1|x", repository="Other", title="'@same id")
    before, text = exported(), ergo("export_objects", "--format", form).out
    assert (
        "0 new, 0 changed, 2 unchanged" in ergo("import_objects", table(text, f"all.{suffix}")).out
    )
    for model in (LearningObject, Repository):
        model.objects.all().delete()
    assert ergo("import_objects", table(text, f"all.{suffix}")).status == 0
    assert exported() == before
    assert before[0]["subjects"] == [r"A \> B > C|D", "Art"]


TURTLE = """@prefix s: <http://www.w3.org/2004/02/skos/core#> .
<sci> a s:Concept; s:prefLabel "Science"@en, "Ciencia"@es; s:narrower <bio> .
<bio> a s:Concept; s:prefLabel "Biología"@es, "Biology"@en-GB; s:altLabel "Life science"@en .
<hen> s:prefLabel "Hen"; s:broader <egg> . <egg> s:prefLabel "Egg"; s:broader <hen> .
<bare> a s:Concept ."""


def test_a_taxonomy_keeps_its_languages_and_survives_a_cycle(table):
    outcome = ergo("import_subjects", table(TURTLE, "t.ttl"))
    assert "4 new, 0 changed, 0 unchanged, 1 refused" in outcome.out
    assert "in a cycle" in outcome.err
    biology = Subject.objects.get(parent__name="Science")
    assert (biology.labels, biology.synonyms) == (
        {"en": "Biology", "es": "Biología"},
        ["Life science"],
    )
    assert subject("ciencia > biología") == subject("Life science") == biology.pk
    assert "0 new, 0 changed, 4 unchanged" in ergo("import_subjects", table(TURTLE, "t.ttl")).out
    with pytest.raises(CommandError, match="not valid Turtle"):
        ergo("import_subjects", table("<a> <b", "t.ttl"))
