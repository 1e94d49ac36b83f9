"""The steps of each kind of job."""

from agents import (
    assistant,
    clustering,
    deliberation,
    evaluation,
    exploring,
    partition,
    reading,
    rebuild,
    tagging,
    usage,
    weighing,
)
from portal.accounts.devices import IDENTIFY, identify_devices
from portal.core.jobs import EVALUATE, REBUILD
from portal.core.runner import Plans
from portal.curation.federation.harvest import HARVEST, harvest_page
from portal.curation.link_checks import CHECK_LINKS, check_links
from portal.curation.tagging import SUGGEST
from portal.curation.uploads import IMPORT, import_upload

AGENTS = (reading, clustering, usage, assistant, partition, weighing, exploring, deliberation)
PLANS: Plans = {
    REBUILD: (
        rebuild.start_reading,
        rebuild.start_learning,
        rebuild.assemble,
        rebuild.start_shortlists,
        rebuild.publish_snapshot,
        rebuild.clean_up,
    ),
    HARVEST: (harvest_page,),
    CHECK_LINKS: (check_links,),
    IDENTIFY: (identify_devices,),
    IMPORT: (import_upload,),
    SUGGEST: (tagging.run,),
    EVALUATE: (evaluation.run,),
    usage.RECOUNT: (usage.recount,),
    **{agent.JOB: (agent.run,) for agent in AGENTS},
}
