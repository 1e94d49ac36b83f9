"""The steps of each kind of job."""

from agents import deliberation, rebuild
from portal.core.jobs import REBUILD
from portal.core.runner import Plans

PLANS: Plans = {
    REBUILD: (rebuild.learn_tables, rebuild.publish_snapshot),
    rebuild.DELIBERATE: (deliberation.deliberate,),
}
