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
        rebuild.gather,
        rebuild.study,
        rebuild.assemble,
        rebuild.deliberate,
        rebuild.release,
        rebuild.tidy,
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
