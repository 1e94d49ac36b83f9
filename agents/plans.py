"""The steps of each kind of job."""

from agents import clustering, deliberation, evaluation, partition, rebuild, usage, weighing
from portal.core.jobs import EVALUATE, REBUILD
from portal.core.runner import Plans

PLANS: Plans = {
    REBUILD: (rebuild.gather, rebuild.divide, rebuild.assemble, rebuild.release, rebuild.tidy),
    EVALUATE: (evaluation.run,),
    **{agent.JOB: (agent.run,) for agent in (clustering, usage, partition, weighing, deliberation)},
}
