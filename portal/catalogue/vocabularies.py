"""IEEE LOM's vocabularies, with the other words that people use for their terms."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import nan
from typing import TYPE_CHECKING

import langcodes
from django.utils.translation import gettext_lazy as _
from language_data.names import code_to_names

from portal.core.text import folded

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Vocabulary:
    def __init__(self, terms: Mapping[str, tuple["StrOrPromise", str]]) -> None:
        """Each term has a label, and its synonyms separated by commas."""
        self.labels = {term: label for term, (label, _synonyms) in terms.items()}
        self._places = {term: place for place, term in enumerate(terms, start=1)}
        self._terms = {
            folded(word): term
            for term, (_label, synonyms) in terms.items()
            for word in (term, *synonyms.split(","))
            if word
        }

    def term(self, text: str) -> str | None:
        return self._terms.get(folded(text))

    def place(self, term: str) -> float:
        """From 1, in the order of the vocabulary. NaN for anything else."""
        return self._places.get(term, nan)

    def flags(self, terms: Iterable[str]) -> int:
        return sum({1 << self._places[term] - 1 for term in terms if term in self._places})

    def label(self, term: str) -> str:
        return str(self.labels.get(term, term))


RESOURCE_TYPE = Vocabulary(
    {
        "exercise": (_("Exercise"), "ejercicio, practice, práctica, worksheet"),
        "simulation": (_("Simulation"), "simulación"),
        "questionnaire": (_("Questionnaire"), "cuestionario, quiz"),
        "diagram": (_("Diagram"), "diagrama"),
        "figure": (_("Figure"), "figura, illustration, ilustración"),
        "graph": (_("Graph"), "gráfico, gráfica, chart"),
        "index": (_("Index"), "índice"),
        "slide": (_("Slides"), "slides, diapositiva, diapositivas, presentation, presentación"),
        "table": (_("Table"), "tabla"),
        "narrative text": (_("Text"), "texto narrativo, text, texto, article, artículo, reading"),
        "exam": (_("Exam"), "examen, test"),
        "experiment": (_("Experiment"), "experimento"),
        "problem statement": (_("Problem"), "problem, problema, planteamiento de problema"),
        "self assessment": (_("Self-assessment"), "autoevaluación"),
        "lecture": (_("Lecture"), "conferencia, clase, talk, charla"),
    }
)
DIFFICULTY = Vocabulary(
    {
        "very easy": (_("Very easy"), "muy fácil"),
        "easy": (_("Easy"), "fácil, beginner, novice, basic, introductory, principiante, básico"),
        "medium": (_("Medium"), "medio, media, intermediate, intermedio"),
        "difficult": (_("Difficult"), "difícil, hard, advanced, avanzado"),
        "very difficult": (_("Very difficult"), "muy difícil, very hard, expert, experto"),
    }
)
INTERACTIVITY = Vocabulary(
    {
        "active": (_("Active"), "activo, activa"),
        "expositive": (_("Expositive"), "expositivo, expositiva"),
        "mixed": (_("Mixed"), "mixto, mixta, combinado"),
    }
)
DEGREE = Vocabulary(
    {
        "very low": (_("Very low"), "muy bajo, muy baja"),
        "low": (_("Low"), "bajo, baja"),
        "medium": (_("Medium"), "medio, media"),
        "high": (_("High"), "alto, alta"),
        "very high": (_("Very high"), "muy alto, muy alta"),
    }
)
STRUCTURE = Vocabulary(
    {
        "atomic": (_("Atomic"), "atómica, atómico"),
        "collection": (_("Collection"), "colección"),
        "networked": (_("Networked"), "en red"),
        "hierarchical": (_("Hierarchical"), "jerárquica, jerárquico"),
        "linear": (_("Linear"), "lineal"),
    }
)
AGGREGATION = Vocabulary({level: (level, "") for level in "1234"})
STATUS = Vocabulary(
    {
        "draft": (_("Draft"), "borrador"),
        "final": (_("Final"), ""),
        "revised": (_("Revised"), "revisado, revisada"),
        "unavailable": (_("Unavailable"), "no disponible"),
    }
)
CONTEXT = Vocabulary(
    {
        "school": (_("School"), "escuela, colegio"),
        "higher education": (_("Higher education"), "educación superior, university, universidad"),
        "training": (_("Training"), "formación, capacitación, entrenamiento"),
        "other": (_("Other"), "otro"),
    }
)
END_USER = Vocabulary(
    {
        "learner": (_("Learner"), "student, estudiante, alumno, aprendiz"),
        "teacher": (_("Teacher"), "profesor, docente"),
        "author": (_("Author"), "autor"),
        "manager": (_("Manager"), "administrador, gestor"),
    }
)
COST = Vocabulary(
    {
        "yes": (_("Paid"), "sí, y, true, verdadero, paid, de pago"),
        "no": (_("Free"), "n, false, falso, free, gratis, gratuito"),
    }
)
VISIBILITY = Vocabulary(
    {
        "everyone": (_("Everyone"), "public, público, all, todos"),
        "teachers": (_("Teachers only"), "teacher, teachers only, profesores, docentes"),
    }
)


@lru_cache(maxsize=1024)
def language_tag(text: str) -> str | None:
    """The BCP 47 tag for a code or a name in any language."""
    if not 2 <= len(text) <= 40:
        return None
    if langcodes.tag_is_valid(text):
        language = langcodes.get(langcodes.standardize_tag(text))
        # Many short words, such as "all" and "any", are also the codes of rare languages.
        is_meant = len(language.language or "") == 2 or language.has_name_data()
        return str(language) if language.language and is_meant else None
    name = text.partition("(")[0].strip()
    try:
        language = langcodes.find(name)
    except LookupError:
        return None
    # The search also accepts a text that merely begins with a name.
    is_meant = folded(name) in map(folded, code_to_names(str(language)).values())
    return str(language) if is_meant and language.language not in (None, "mul", "zxx") else None
