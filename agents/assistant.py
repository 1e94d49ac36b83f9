"""The assistant agent: each student's interests across devices, partitions, and who is similar."""

from agents import partition
from agents.state import Rebuild, rebuild_step, share_out
from portal.core.models import Job
from recommender.learning.peers import PartitionInputs
from recommender.learning.registry import SimilarStudents

JOB = "assistant"


@rebuild_step
def run(rebuild: Rebuild) -> list[Job]:
    tables = rebuild.tables()
    rebuild.store(tables[PartitionInputs])
    rebuild.store(tables[SimilarStudents])
    return share_out(partition.JOB, len(tables[PartitionInputs].members), partition.PER_JOB)
