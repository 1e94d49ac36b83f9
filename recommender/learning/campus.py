"""Everything that learning starts from, and a whole snapshot learned in one process."""

from dataclasses import dataclass, replace

import numpy as np

from recommender.arrays import Ints, run_ends, run_starts
from recommender.catalogue import Catalogue
from recommender.learning.peers import Roll, gather_community, study_partitions
from recommender.learning.similarity import similar_students
from recommender.learning.usage import learn_usage, recounted
from recommender.snapshot import Snapshot
from recommender.students import Students
from recommender.tables.community import Suggestions
from recommender.tables.content import Content


@dataclass(frozen=True)
class Exam:
    """Students whose next new object is known, but is not in their history."""

    students: Students
    answers: Ints
    """One object for each student."""


@dataclass(frozen=True)
class Campus:
    catalogue: Catalogue
    students: Students
    suggestions: Suggestions

    def snapshot(self, content: Content) -> Snapshot:
        roll = Roll.of(self.students, content.categories, self.suggestions)
        findings = study_partitions(roll, range(len(roll.members)))
        similar = similar_students(self.catalogue, self.students)
        community = gather_community(roll, [findings], similar)
        usage = learn_usage(self.catalogue, self.students)
        return Snapshot.of(self.catalogue, content, usage, community)

    def hiding_last_steps(self, most: int) -> tuple["Campus", Exam]:
        """For up to `most` students, hides the last new object and all from that event on."""
        log = self.students.log
        firsts = log.first_openings
        begins = run_starts(log.student[firsts])
        lasts = firsts[run_ends(log.student[firsts]) & ~begins]
        lasts = np.sort(np.random.default_rng(0).permutation(lasts)[:most])
        rows = self.students.ids.searchsorted(log.student[lasts])
        hidden_from = np.full(len(self.students), len(log))
        hidden_from[rows] = lasts
        kept = np.arange(len(log)) < hidden_from[self.students.ids.searchsorted(log.student)]
        students = replace(self.students, log=log.take(kept.nonzero()[0]))
        exam = Exam(students.take(rows).without_prompts(), log.object[lasts])
        return replace(self, students=students), exam


def recounted_snapshot(old: Snapshot, students: Students) -> Snapshot:
    """What was learned, with the counts of a log that is a little longer."""
    usage = recounted(old.usage, students, len(old.catalogue))
    return replace(Snapshot.of(old.catalogue, old.content, usage, old.community), graph=old.graph)
