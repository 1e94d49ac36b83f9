"""Reads the text of a rule program: one rule to a line."""

from collections.abc import Iterator, Mapping
from functools import cache

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from recommender.arguments.program import WEIGHED, Kind, Premise, Program, ProgramError, Rule, Scale

MAX_CHARACTERS = 50_000
MAX_RULES = 200
MAX_WEIGHT = 1000

GRAMMAR = r"""
    start: kind NAME [targets] "<-" [all_of] premises [weight [fixed]]
    !kind: "define" | "support" | "objection" | "block" | "exception" | "strict"
    targets: "defeats" NAME ("," NAME)*
    all_of: "all" "of"
    premises: premise ("," premise)*
    premise: [NOT] NAME
    weight: "weight" NUMBER ["minimum" NUMBER]
    fixed: "fixed"
    NOT: "not"
    NAME: /[A-Za-z][A-Za-z0-9_]*/
    NUMBER: /[0-9]+(\.[0-9]+)?/
    %ignore /\s+/
"""


def parse_program(text: str, evidence: Mapping[str, Scale], fixed: str = "") -> Program:
    """Raises ProgramError, which names a line of `text`. The `fixed` rules are trusted."""
    if len(text) > MAX_CHARACTERS:
        raise ProgramError(1, f"a program has at most {MAX_CHARACTERS:,} characters")
    rules = list(_rules(text))
    if len(rules) > MAX_RULES:
        raise ProgramError(rules[MAX_RULES].line, f"a program has at most {MAX_RULES} rules")
    return Program([*_rules(fixed), *rules], evidence)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic")


def _rules(text: str) -> Iterator[Rule]:
    for number, line in enumerate(text.split("\n"), start=1):
        if statement := line.partition("#")[0].strip():
            try:
                yield _rule(_parser().parse(statement), number)
            except UnexpectedCharacters as error:
                raise ProgramError(number, f"did not expect '{error.char}'") from None
            except UnexpectedToken as error:
                ended = error.token.type == "$END"
                problem = "the rule is unfinished" if ended else f"did not expect '{error.token}'"
                raise ProgramError(number, problem) from None


def _rule(tree: Tree[Token], line: int) -> Rule:
    parts = {str(part.data): part.children for part in tree.children if isinstance(part, Tree)}
    kind = Kind(str(parts["kind"][0]))
    if ("targets" in parts) != (kind == Kind.EXCEPTION):
        raise ProgramError(line, "an exception, and no other rule, says what it defeats")
    if ("weight" in parts) != (kind in WEIGHED):
        raise ProgramError(line, "a support or an objection, and no other rule, has a weight")
    weight, minimum = (float(str(number or 0)) for number in parts.get("weight", (None, None)))
    if not minimum <= weight <= MAX_WEIGHT:
        raise ProgramError(line, f"the weight must be between its minimum and {MAX_WEIGHT}")
    return Rule(
        kind=kind,
        name=str(tree.children[1]),
        premises=tuple(
            Premise(str(premise.children[1]), negated=premise.children[0] is not None)
            for premise in tree.find_data("premise")
        ),
        line=line,
        needs_all="all_of" in parts or kind not in (Kind.DEFINE, Kind.SUPPORT),
        targets=tuple(dict.fromkeys(map(str, parts.get("targets", ())))),
        weight=weight,
        minimum=minimum,
        is_fixed="fixed" in parts,
    )
