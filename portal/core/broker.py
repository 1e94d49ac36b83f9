"""The Celery application: on Redis if there is one, and otherwise on a folder of messages."""

import ssl

from celery import Celery
from django.conf import settings

QUICK_QUEUE = "quick"
LONG_QUEUE = "long"

app = Celery("ergo")
app.conf.update(
    task_default_queue=QUICK_QUEUE,
    task_ignore_result=True,
    # A lost message costs nothing, since the sweep finds the job. A slow request would.
    task_publish_retry=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_redirect_stdouts=False,
    beat_scheduler="celery.beat:Scheduler",
)
if settings.REDIS_URL:
    app.conf.update(
        broker_url=settings.REDIS_URL,
        broker_transport_options={"socket_connect_timeout": 1, "socket_timeout": 5},
        worker_prefetch_multiplier=1,
    )
    if settings.REDIS_URL.startswith("rediss:"):
        # Kombu would accept any certificate. Options in the address, such as `ssl_ca_certs`,
        # replace these, and redis-py then verifies by default.
        app.conf.broker_use_ssl = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
else:
    _folder = str(settings.ERGO_HOME / "broker")
    app.conf.update(
        broker_url="filesystem://localhost",
        broker_transport="portal.core.spool:Transport",
        broker_transport_options={
            "data_folder_in": _folder,
            "data_folder_out": _folder,
            "polling_interval": 0.05,
        },
        # With a limit, a worker on a polling transport stalls for seconds each time it is reached.
        worker_prefetch_multiplier=0,
    )
