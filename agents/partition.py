"""The partition agent: favourites, trust and peers, for a share of the partitions."""

from agents.state import Rebuild, rebuild_step
from recommender.learning.peers import PartitionInputs, study_partitions

JOB = "partition"
PER_JOB = 256


@rebuild_step
def run(rebuild: Rebuild) -> None:
    rebuild.store(study_partitions(rebuild.read(PartitionInputs), rebuild.share))
