"""IEEE LOM's vocabularies, with the other words that people use for their terms."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from math import nan
from typing import TYPE_CHECKING

import langcodes
from django.utils.translation import gettext_lazy as _
from language_data.names import code_to_names

from portal.catalogue.visibility import Visibility
from portal.core.text import folded

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


def last_part(text: str) -> str:
    return re.split(r"[/#]", text.rstrip("/"))[-1] if text.startswith(("http:", "https:")) else text


class Vocabulary:
    def __init__(self, terms: Mapping[str, tuple["StrOrPromise", str]]) -> None:
        """Takes each term with its label, and its synonyms separated by commas."""
        self.labels = {term: label for term, (label, _synonyms) in terms.items()}
        self._places = {term: place for place, term in enumerate(terms, start=1)}
        self._terms = {
            folded(word): term
            for term, (_label, synonyms) in terms.items()
            for word in (term, *synonyms.split(","))
            if word
        }

    def term(self, text: str) -> str | None:
        """Returns the term that a text means, or None. A URI stands for its last part."""
        return self._terms.get(folded(text)) or self._terms.get(folded(last_part(text)))

    def place(self, term: str) -> float:
        """Returns a term's place in the vocabulary, counting from 1, or NaN for anything else."""
        return self._places.get(term, nan)

    def flags(self, terms: Iterable[str]) -> int:
        return sum({1 << self._places[term] - 1 for term in terms if term in self._places})

    def label(self, term: str) -> str:
        return str(self.labels.get(term, term))


RESOURCE_TYPE = Vocabulary(
    {
        "exercise": (
            _("Exercise"),
            "ejercicio, exercício, exercice, Übung, drill and practice, practice, "
            "práctica, worksheet",
        ),
        "simulation": (_("Simulation"), "simulación, simulação"),
        "questionnaire": (_("Questionnaire"), "cuestionario, questionário, quiz"),
        "diagram": (_("Diagram"), "diagrama"),
        "figure": (_("Figure"), "figura, illustration, ilustración"),
        "graph": (_("Graph"), "gráfico, gráfica, chart"),
        "index": (_("Index"), "índice"),
        "slide": (_("Slides"), "slides, diapositiva, diapositivas, presentation, presentación"),
        "table": (_("Table"), "tabla, tabela, tableau"),
        "narrative text": (
            _("Text"),
            "texto narrativo, narrative, texte, journal article, text, texto, "
            "article, artículo, reading",
        ),
        "exam": (_("Exam"), "examen, exame, assessment, test"),
        "experiment": (_("Experiment"), "experimento, expérience"),
        "problem statement": (_("Problem"), "problem, problema, planteamiento de problema"),
        "self assessment": (_("Self-assessment"), "autoevaluación, autoavaliação, autoévaluation"),
        "lecture": (
            _("Lecture"),
            "conferencia, palestra, Vorlesung, lecture/presentation, clase, talk, charla",
        ),
    }
)
DIFFICULTY = Vocabulary(
    {
        "very easy": (_("Very easy"), "muy fácil, muito fácil, très facile"),
        "easy": (
            _("Easy"),
            "fácil, facile, advanced beginner, beginner, novice, basic, "
            "introductory, principiante, básico",
        ),
        "medium": (_("Medium"), "medio, media, moyen, competent, intermediate, intermedio"),
        "difficult": (_("Difficult"), "difícil, difficile, proficient, hard, advanced, avanzado"),
        "very difficult": (
            _("Very difficult"),
            "muy difícil, muito difícil, très difficile, very hard, expert, experto",
        ),
    }
)
INTERACTIVITY = Vocabulary(
    {
        "active": (_("Active"), "activo, ativo, actif, activa"),
        "expositive": (_("Expositive"), "expositivo, expositif, expositiva"),
        "mixed": (_("Mixed"), "mixto, misto, mixte, mixta, combinado"),
    }
)
DEGREE = Vocabulary(
    {
        "very low": (_("Very low"), "muy bajo, muito baixo, très faible, muy baja"),
        "low": (_("Low"), "bajo, baixo, faible, baja"),
        "medium": (_("Medium"), "medio, media, moyen"),
        "high": (_("High"), "alto, élevé, alta"),
        "very high": (_("Very high"), "muy alto, muito alto, très élevé, muy alta"),
    }
)
STRUCTURE = Vocabulary(
    {
        "atomic": (_("Atomic"), "atómica, atomique, atómico"),
        "collection": (_("Collection"), "colección, coleção"),
        "networked": (_("Networked"), "en red"),
        "hierarchical": (_("Hierarchical"), "jerárquica, hierárquica, hierárquico, jerárquico"),
        "linear": (_("Linear"), "lineal, linéaire"),
    }
)
AGGREGATION = Vocabulary({level: (level, "") for level in "1234"})
STATUS = Vocabulary(
    {
        "draft": (_("Draft"), "borrador, rascunho, brouillon"),
        "final": (_("Final"), "finalized, finalizado, published"),
        "revised": (_("Revised"), "revisado, révisé, revisada"),
        "unavailable": (_("Unavailable"), "no disponible"),
    }
)
CONTEXT = Vocabulary(
    {
        "school": (
            _("School"),
            "escuela, escola, ensino fundamental, ensino médio, enseignement scolaire, colegio",
        ),
        "higher education": (
            _("Higher education"),
            "educación superior, educação superior, ensino superior, "
            "enseignement supérieur, university, universidad",
        ),
        "training": (_("Training"), "formación, treinamento, capacitación, entrenamiento"),
        "other": (_("Other"), "otro, outro, autre"),
    }
)
END_USER = Vocabulary(
    {
        "learner": (_("Learner"), "student, aluno, apprenant, estudiante, alumno, aprendiz"),
        "teacher": (_("Teacher"), "profesor, docente, professor, enseignant, instructor"),
        "author": (_("Author"), "autor"),
        "manager": (_("Manager"), "administrador, gestor"),
    }
)
COST = Vocabulary(
    {
        "yes": (_("Paid"), "sí, sim, oui, ja, y, true, verdadero, paid, de pago"),
        "no": (_("Free"), "n, não, non, nein, nee, false, falso, free, gratis, gratuito"),
    }
)
VISIBILITY = Vocabulary(
    {
        Visibility.EVERYONE: (Visibility.EVERYONE.label, "public, público, all, todos"),
        Visibility.LESSONS: (Visibility.LESSONS.label, "lecciones"),
        Visibility.TEACHERS: (
            Visibility.TEACHERS.label,
            "teacher, teachers only, profesores, docentes",
        ),
    }
)


@lru_cache(maxsize=1024)
def language_tag(text: str) -> str | None:
    """Returns the BCP 47 tag for a language's code, or for its name in any language."""
    text = last_part(text)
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
