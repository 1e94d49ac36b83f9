import pytest

from portal.catalogue.editing import edit_object
from portal.catalogue.saving import save_repository
from tests.builders import (
    add_course,
    add_object,
    api_client,
    browser_of,
    crowd_opens,
    listed,
    opens,
    rebuild,
    rule,
    set_profile,
    subject,
)


@pytest.fixture
def find(student):
    client = api_client(student)

    def ask(query, **filters):
        response = client.get("/api/v1/objects/", {"q": query, **filters})
        assert response.status_code == 200
        return response.json()

    return ask


def titles(found):
    return [result["title"] for result in found["results"]]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("algibra", {"Linear Algebra", "Álgebra básica"}),
        ("ALGEBRA basica", {"Álgebra básica"}),
        ("ecuacion", {"Álgebra básica"}),
        ("matirces", {"Linear Algebra"}),
        ("kilns", {"The kiln"}),
        ("lin alg", {"Linear Algebra"}),
        ("ceramics", {"The kiln"}),
        ('"kiln" OR * -x: (', set()),
        ("kiln'; --", {"The kiln"}),
        ("数学", {"高等数学入门"}),
        ("answers", set()),
        ("?!", set()),
    ],
)
def test_matching_forgives_accents_and_typos_and_takes_text_as_text(find, query, expected):
    add_object("Linear Algebra", keywords=["matrices"])
    add_object("Álgebra básica", description="Resolver ecuaciones.")
    add_object("The kiln", "Ceramics > Firing")
    add_object("高等数学入门")
    add_object("Algebra answers", visibility="teachers")
    assert set(titles(find(query))) == expected


def test_an_exact_title_is_first_then_arguments_order_the_rest_and_hide_none(find, student):
    add_object("Sets", cost="yes")
    add_object("Sets in French", language="fr")
    opens(student, add_object("Sets, seen", "Art"))
    add_object("Sets for you", "Maths")
    set_profile(student, ["Maths"], reads=["en"])
    found = find("sets")
    assert titles(found) == ["Sets", "Sets for you", "Sets, seen", "Sets in French"]
    assert "Maths" in found["results"][1]["reason"]
    recommended = api_client(student).get("/api/v1/recommendations/?q=sets").json()["results"]
    assert [one["object"]["title"] for one in recommended] == titles(found)
    second = find("sets", limit=3)["next"]
    assert titles(api_client(student).get(second).json()) == ["Sets in French"]


def test_a_word_in_the_title_outweighs_an_interest(find, student):
    add_object("Boolean algebra", "Logic")
    crowd_opens(3, add_object("Equations", "Maths", description="School algebra."))
    set_profile(student, ["Maths"])
    assert titles(find("algibra")) == ["Boolean algebra", "Equations"]


def test_facets_count_and_filter_and_stay_in_the_url(find, student):
    add_object("a sets", "Maths > Sets", format="video/mp4", language="en", duration=60)
    add_object("b sets", "Maths > Logic", format="video/mp4", language="es-MX")
    add_object("c sets", "Art", format="text/html", language="en")
    add_object("d sets", "Secret", format="audio/mpeg", visibility="teachers")
    found = find("sets", kind="video")
    counts = {
        name: {o["label"]: o["count"] for o in options} for name, options in found["facets"].items()
    }
    assert counts["kind"] == {"Video": 2, "Reading": 1}
    assert (counts["subject"], counts["language"]) == ({"Maths": 2}, {"English": 1, "Spanish": 1})
    assert titles(find("", subject=subject("Maths"), language="es")) == ["b sets"]
    page = browser_of(student).get("/library/?q=sets&kind=video&page=1")
    assert 'href="?q=sets&amp;kind=video&amp;language=en"' in page.text
    assert 'href="?q=sets" aria-current' in page.text


def test_the_index_follows_edits(find):
    obj = add_object("Loops")
    edit_object(obj, {"title": "Recursion"})
    assert (titles(find("loops")), titles(find("recursion"))) == ([], ["Recursion"])
    edit_object(obj, {"is_withdrawn": True})
    assert titles(find("recursion")) == []


def test_one_resource_in_two_repositories_is_shown_and_recommended_once(
    find, student, teacher, admin
):
    first = add_object("Sets", "Maths", url="https://www.a.test/sets/")
    copy = add_object("Sets primer", "Maths", "Other", url="http://a.test/sets?utm_source=x")
    crowd_opens(2, first), crowd_opens(2, copy)
    rebuild()
    assert titles(find("sets")) == titles(find("primer")) == listed(student) == ["Sets"]
    assert "4 learners" in find("")["results"][0]["reason"]
    assert list(admin.get("/manage/health/?fault=copies").context["page"]) == [copy]
    course = add_course(teacher, [student])
    rule(course, "reject", copy)
    assert listed(student) == []
    course.delete()
    first.repository.is_enabled = False
    save_repository(first.repository)
    assert titles(find("sets")) == ["Sets primer"]


def test_objects_that_merely_share_a_front_page_are_not_duplicates(find):
    for title, repository in (("One", "A"), ("Two", "A"), ("Three", "B")):
        add_object(title, repository=repository, url="https://a.test/")
    assert find("")["count"] == 3


def test_a_title_is_indexed_whatever_it_holds(find):
    add_object("a", title="NULL")
    add_object("b", title='{"?", \\}', description="braces")
    assert titles(find("null")) == ["NULL"]
    assert titles(find("braces")) == ['{"?", \\}']
