from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.catalogue.vocabularies import language_tag
from portal.core.tables import values
from portal.core.tables.dates import Dates

pytestmark = pytest.mark.one_database


@pytest.mark.parametrize(
    ("parse", "text", "value"),
    [
        (values.seconds, "1 h 30 min", 5400),
        (values.seconds, "1,5 horas", 5400),
        (values.seconds, "pt45m", 2700),
        (values.seconds, "00:31:33", 1893),
        (values.seconds, "3 885", 3885),
        (values.size, "1.234.567", 1234567),
        (values.size, "1,234", 1234),
        (values.size, "1.5 MB", 1500000),
        (values.size, "2E+06", 2000000),
        (values.share, "12,5%", 0.125),
    ],
)
def test_values_as_people_type_them(parse, text, value):
    assert parse(text) == value


def test_a_number_that_could_be_thousands_or_a_fraction_is_not_guessed():
    with pytest.raises(ValueError, match="could be thousands or a fraction"):
        values.seconds("1.234")


@given(st.text("0123456789 .,:/-+%PTHMSYDeEZ٣", max_size=24))
def test_any_text_gives_a_value_in_range_or_a_value_error(text):
    for parse, highest in ((values.seconds, 10**9), (values.size, 10**15), (values.share, 1)):
        with suppress(ValueError):
            assert 0 <= parse(text) <= highest
    with suppress(ValueError):
        assert Dates("dmy").moment(text).utcoffset() is not None


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        *{"FRE": "fr", "pt_BR": "pt-BR", "inglés": "en", "Español (México)": "es"}.items(),
        *dict.fromkeys(["Bilingual", "All", "English, Spanish", "x-none", "und"]).items(),
    ],
)
def test_a_language_is_recognised_only_by_its_own_code_or_name(text, tag):
    assert language_tag(text) == tag
