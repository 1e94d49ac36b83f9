import io

import pytest
from PIL import Image

from portal.activity.progress import progress_by_object
from tests.builders import add_object, browser_of
from tests.files import SUBRIP, pdf, stored, upload, wav


@pytest.fixture
def sound(db):
    return add_object("hum", format="audio/x-wav", file=stored(wav(1)))


@pytest.mark.parametrize(
    ("wanted", "status", "part"),
    [
        ("", 200, slice(None)),
        ("bytes=10-19", 206, slice(10, 20)),
        ("bytes=8000-", 206, slice(8000, None)),
        ("bytes=-5", 206, slice(-5, None)),
        ("bytes=9000-", 416, slice(0)),
        ("lines=1", 200, slice(None)),
    ],
)
def test_files_honour_ranges(student, sound, wanted, status, part):
    headers = {"Range": wanted, "Accept-Encoding": "gzip"}
    answer = browser_of(student).get(f"/objects/{sound.pk}/file/", headers=headers)
    assert (answer.status_code, answer.getvalue()) == (status, wav(1)[part])
    assert "private" in answer["Cache-Control"]


def test_progress_never_goes_back_but_the_position_does_on_any_device(student, sound):
    for position, start, end in ((0.01, 0, 1), (0.09, 1, 9), (0.96, 50, 96), (0.2, 0, 5)):
        form = {
            "position": position,
            "covered": ("0" * start + "1" * (end - start)).ljust(100, "0"),
        }
        browser_of(student).post(f"/objects/{sound.pk}/progress/", form)
    assert progress_by_object(student, [sound.pk])[sound.pk].progress == 0.55
    assert student.events.count() == 2
    assert 'data-position="0.2"' in browser_of(student).get(sound.get_absolute_url()).text
    assert browser_of(student).get("/").context["home"].unfinished[0][0] == sound
    form = {"position": "nan", "covered": "2"}
    assert browser_of(student).post(f"/objects/{sound.pk}/progress/", form).status_code == 400


def test_subrip_captions_are_served_as_webvtt(student, sound, admin):
    url = f"/manage/resources/{sound.pk}/captions/"
    form = {"captions-language": "Spanish"}
    refused = admin.post(url, form | {"captions-file": upload("a.srt", "words")}, follow=True)
    assert "must be a WebVTT or SRT" in refused.text
    admin.post(url, form | {"captions-file": upload("a.srt", SUBRIP.encode("cp1252"))})
    assert 'srclang="es"' in browser_of(student).get(sound.get_absolute_url()).text
    assert browser_of(student).get(f"/objects/{sound.pk}/captions/es/").text == (
        "WEBVTT\n\n1\n00:00:00.000 --> 00:00:09.000\nA quiet hum, ¿no?\n"
    )


def test_a_pdf_opens_as_pages_and_a_damaged_one_as_a_link(student):
    whole = add_object("whole", format="application/pdf", file=stored(pdf(3)))
    damaged = add_object("damaged", format="application/pdf", file=stored(pdf(3)[:200]))
    client = browser_of(student)
    assert client.get(whole.get_absolute_url()).text.count('class="sheet"') == 3
    picture = Image.open(io.BytesIO(client.get(f"/objects/{whole.pk}/pages/3/").content))
    assert picture.getpixel((50, 50))[0] == pytest.approx(80, abs=5)
    assert "Open in a new tab" in client.get(damaged.get_absolute_url()).text
    for obj, number in ((whole, 0), (whole, 4), (damaged, 1)):
        assert client.get(f"/objects/{obj.pk}/pages/{number}/").status_code == 404


@pytest.mark.parametrize(
    ("url", "plays"),
    [
        ("https://a.test/film.MP4?x=1", True),
        ("https://a.test/watch?v=1", False),
        ("https://a.test/wiki/File:Film.webm", False),
    ],
)
def test_another_sites_file_plays_in_the_page_but_only_when_asked(student, url, plays):
    page = browser_of(student).get(
        add_object("film", format="video/mp4", url=url).get_absolute_url()
    )
    assert ('preload="none"' in page.text) == plays
    assert ("media-src" in page["Content-Security-Policy"]) == plays
