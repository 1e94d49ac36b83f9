"""The exploring agent: the knowledge graph, and a pool of paths through it."""

from agents.drafts import fetch, keep
from agents.loading import load_taught
from portal.core.models import Job
from recommender.catalogue import Catalogue
from recommender.learning.graph import learn_graph
from recommender.tables.content import Content
from recommender.tables.usage import Usage

JOB = "exploring"


def run(job: Job) -> None:
    similar, following = fetch(job, Content).similar, fetch(job, Usage).following
    keep(job, learn_graph(fetch(job, Catalogue), similar, following, load_taught()))
