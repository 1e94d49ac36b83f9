"""Input past a documented limit is refused with its cause, in little memory and time."""

import resource
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from tests.files import zipped
from tests.server import Answer, serving
from tests.system.installation import Installation

MOST_BYTES = 600_000_000
MOST_SECONDS = 15
ENTITIES = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))


def sparse(megabytes):
    def write(path):
        with path.open("wb") as file:
            file.write(b"\xff")
            file.truncate(megabytes * 1_000_000 + 1)

    return write


def swelling(name, megabytes):
    def write(path):
        with (
            ZipFile(path, "w", ZIP_DEFLATED, compresslevel=1) as zip_file,
            zip_file.open(name, "w") as file,
        ):
            for _ in range(megabytes + 1):
                file.write(b" " * 1_000_000)

    return write


def holding(make):
    return lambda path: path.write_bytes(c if isinstance(c := make(), bytes) else c.encode())


CASES = {
    "large.csv": (sparse(1000), "is not a table"),
    "large.xlsx": (sparse(100), "over 100 MB"),
    "large.xml": (sparse(100), "over 100 MB"),
    "large.json": (sparse(100), "over 100 MB"),
    "swelling.xlsx": (swelling("xl/sheet.xml", 1000), "unpacks to over"),
    "swelling.zip": (swelling("imsmanifest.xml", 100), "100 MB"),
    "crowded.zip": (holding(lambda: zipped({str(n): "" for n in range(50_001)})), "50,000"),
    "deep.xml": (holding(lambda: f"<lom>{'<a>' * 300}{'</a>' * 300}</lom>"), "depth"),
    "deep.json": (holding(lambda: '{"a":' * 60 + "1" + "}" * 60), "50"),
    "entities.xml": (
        holding(lambda: f'<!DOCTYPE lom [<!ENTITY e0 "x">{ENTITIES}]><lom>&e11;</lom>'),
        "not valid XML",
    ),
    "headings.csv": (holding(lambda: "note\n" * 50 + "title\nSets"), "first 50 rows"),
    "cell.csv": (holding(lambda: "title\n" + "x" * 1_000_001), "too long"),
    "line.csv": (holding(lambda: "title\n" + "x" * 400_000_000), "too long"),
    "values.csv": (holding(lambda: "title,keywords\nSets," + "a|" * 501), "500 values"),
    "title.csv": (holding(lambda: "title\n" + "x" * 1001), "1,000 characters"),
    "url.csv": (holding(lambda: "title,url\nSets,https://" + "x" * 2000), "2,000 characters"),
    "id.csv": (holding(lambda: "title,id\nSets," + "x" * 601), "600 characters"),
    "subject.csv": (holding(lambda: "title,subjects\nSets," + "x" * 201), "200 characters"),
    "levels.csv": (holding(lambda: "title,subjects\nSets," + "a > " * 13), "12 levels"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("limits"))


@pytest.mark.long
@pytest.mark.parametrize("name", CASES)
def test_a_file_past_a_limit_is_refused(home, name):
    (write, cause), path = CASES[name], home.folder / name
    write(path)
    process = home.start("import_objects", name, preexec_fn=capped)
    _out, err = process.communicate()
    path.unlink()
    assert (process.returncode, "Traceback" in err) == (1, False), err
    assert cause in err


@pytest.mark.long
@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda: Answer(bytes(50_000_001)), "50"),
        (lambda: Answer(status=302, headers={"Location": "/again"}), "redirect"),
    ],
    ids=["a page's size", "redirects"],
)
def test_a_harvest_past_a_limit_is_refused(home, answer, cause):
    with serving(lambda path, query: answer()) as port:
        process = home.start("harvest", f"http://127.0.0.1:{port}/oai", preexec_fn=capped)
        _out, err = process.communicate()
    assert (process.returncode, "Traceback" in err) == (1, False), err
    assert cause in err.replace(str(port), "")
