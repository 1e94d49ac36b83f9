"""The exploring agent: the knowledge graph, and a pool of paths through it."""

from agents.loading import load_taught
from agents.state import Rebuild, rebuild_step
from recommender.catalogue import Catalogue
from recommender.learning.registry import CourseObjects
from recommender.tables.graph import Graph

JOB = "exploring"


@rebuild_step
def run(rebuild: Rebuild) -> None:
    courses = CourseObjects(load_taught(rebuild.read(Catalogue)))
    rebuild.store(rebuild.tables(courses)[Graph])
