"""The clustering agent: clusters, categories, and which objects resemble or link to which."""

from agents.catching_up import last_published, may_build_on
from agents.loading import load_catalogue, load_descriptions
from agents.state import Rebuild, rebuild_step
from recommender.learning.content import learn_content

JOB = "clustering"


@rebuild_step
def run(rebuild: Rebuild) -> None:
    if (last := last_published()) and may_build_on(last, rebuild.state):
        catalogue, content = last.snapshot.catalogue, last.snapshot.content
    else:
        catalogue = load_catalogue()
        content = learn_content(catalogue, load_descriptions(catalogue))
    rebuild.store(catalogue)
    rebuild.store(content)
