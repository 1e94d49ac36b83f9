import pytest
from hypothesis import given
from hypothesis import strategies as st

from recommender.arguments.program import Kind, ProgramError
from recommender.ranking import read_program

NESTED = "\n".join(["define d0 <- atomic", *(f"define d{n + 1} <- d{n}" for n in range(9))])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# note\n\nsupport s <- shiny weight 1", "line 3: the premise shiny is not defined"),
        ("define p <- q\ndefine q <- p", "line 2: these rules form a cycle: p → q → p"),
        ("exception e defeats e <- atomic", "line 1: these rules form a cycle"),
        ("exception e defeats ghost <- atomic", "line 1: there is no rule ghost"),
        ("exception e defeats hidden <- atomic", "line 1: hidden is strict"),
        ("block hidden <- atomic", "line 1: the name hidden is already taken"),
        ("define atomic <- final", "line 1: the name atomic is already taken"),
        ("block b <- atomic\ndefine d <- b", "line 2: b is an argument"),
        ("block b <- not popularity", "line 1: popularity is no yes-or-no fact"),
        (
            "support s <- atomic",
            "line 1: a support or an objection, and no other rule, has a weight",
        ),
        ("block b defeats c <- atomic", "line 1: an exception, and no other rule"),
        ("support s <- atomic weight 1 minimum 2", "line 1: the weight must be between"),
        ("support s <- atomic weight -1", "line 1: did not expect '-'"),
        ("support s <-", "line 1: the rule is unfinished"),
        (NESTED, "line 9: rules nest over 8 deep"),
        ("\n".join(f"block b{n} <- atomic" for n in range(201)), "line 201: .* at most 200 rules"),
        ("#" * 50_001, "at most 50,000 characters"),
    ],
    ids=lambda value: value[:40],
)
def test_a_mistake_names_its_line(text, message):
    with pytest.raises(ProgramError, match=message):
        read_program(text)


def test_the_strict_rules_cannot_be_edited_away():
    assert {"hidden", "rejected"} <= {rule.name for rule in read_program("").of_kind(Kind.STRICT)}


def test_a_name_may_begin_with_a_keyword_and_lines_may_end_as_on_windows():
    program = read_program(
        "define notable <- atomic\r\nsupport all_fit <- notable weight 2 # ok\r\n"
    )
    assert program.by_name["all_fit"].weight == 2


WORDS = "support block exception define defeats <- , not all of weight minimum 1 a atomic \n # é"


@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=12))
def test_any_text_is_a_program_or_an_error_on_one_of_its_lines(words):
    try:
        read_program(" ".join(words))
    except ProgramError as error:
        assert 1 <= error.line <= words.count("\n") + 1  # noqa: PT017
