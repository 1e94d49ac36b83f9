"""The database's own full-text index: FTS5 on SQLite, and tsvector on PostgreSQL.

Words are cut and folded in Python, so that both behave alike.
"""

import json
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from django.db import connection
from rapidfuzz import process
from rapidfuzz.distance import OSA

from portal.catalogue.models import LearningObject, Word
from portal.core.queries import as_columns
from portal.core.text import words
from recommender.arrays import Ints

INDEXED_FIELDS = ("title", "description", "keywords", "authors", "text")
WORD_LENGTH = 60
WORDS_PER_OBJECT = 5000
SHORTEST_PREFIX = 3
SHORTEST_TYPO = 4
LONG_WORD = 8
"""From this length, a word may have two typos and not just one."""
CORRECTIONS = 20


def index_words(text: str) -> list[str]:
    found = words(text)
    if max(map(len, found), default=0) > WORD_LENGTH:
        found = [word[:WORD_LENGTH] for word in found]
    return list(dict.fromkeys(found))[:WORDS_PER_OBJECT]


def index_objects(objects: Sequence[LearningObject]) -> None:
    if not objects:
        return
    rows, vocabulary = [], set()
    for obj in objects:
        texts = (obj.title, *obj.keywords, *obj.authors, obj.description, obj.text)
        vocabulary.update(body := index_words(" ".join(texts)))
        rows.append((obj.pk, " ".join(index_words(obj.title)), " ".join(body)))
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(
                "INSERT OR REPLACE INTO catalogue_search (rowid, title, body) VALUES (%s, %s, %s)",
                rows,
            )
        else:
            cursor.execute(
                """INSERT INTO catalogue_search
                SELECT id, array_to_tsvector(string_to_array(title, ' ')),
                    array_to_tsvector(string_to_array(body, ' '))
                FROM unnest(%s::bigint[], %s::text[], %s::text[]) AS given (id, title, body)
                ON CONFLICT (rowid) DO UPDATE SET title = excluded.title, body = excluded.body""",
                as_columns(rows),
            )
        each = "json_each" if connection.vendor == "sqlite" else "json_array_elements_text"
        cursor.execute(
            f"""INSERT INTO catalogue_word SELECT value FROM {each}(%s) WHERE true
            ON CONFLICT DO NOTHING""",
            [json.dumps(sorted(vocabulary))],
        )


def ids_with_prefix(column: str, beginnings: Sequence[str]) -> Ints:
    """Returns ids of objects whose `title` or `body` has a word with one of these beginnings."""
    assert all(word.isalnum() for word in beginnings)
    # As one text, since fetching a common word's rows one by one would take most of a search.
    if connection.vendor == "sqlite":
        terms = " OR ".join(
            f'"{word}"' + "*" * (len(word) >= SHORTEST_PREFIX) for word in beginnings
        )
        terms = f"{column}: ({terms})"
        sql = "SELECT group_concat(rowid) FROM catalogue_search WHERE catalogue_search MATCH %s"
    else:
        terms = " | ".join(
            f"'{word}'" + ":*" * (len(word) >= SHORTEST_PREFIX) for word in beginnings
        )
        sql = f"""SELECT string_agg(rowid::text, ',') FROM catalogue_search
            WHERE {column} @@ %s::tsquery"""
    with connection.cursor() as cursor:
        cursor.execute(sql, [terms])
        return np.fromstring(cursor.fetchone()[0] or "", np.int64, sep=",")


def singulars(word: str) -> list[str]:
    """Returns the word, and what it would be without an English or Spanish plural ending."""
    stems = [word.removesuffix(ending) for ending in ("s", "es")]
    return list(dict.fromkeys([word, *(stem for stem in stems if len(stem) > SHORTEST_PREFIX)]))


def corrections(word: str, known: Sequence[str]) -> list[str]:
    """Returns the nearest known words, if they are near enough to be what was meant."""
    if len(word) < SHORTEST_TYPO or word.isdecimal():
        return []
    most = 2 if len(word) >= LONG_WORD else 1
    near = process.extract(word, known, scorer=OSA.distance, score_cutoff=most, limit=CORRECTIONS)
    return [found for found, distance, _ in near if distance == near[0][1]]


@lru_cache(maxsize=1)
def vocabulary(revision: int) -> list[str]:
    return sorted(Word.objects.values_list("text", flat=True))
