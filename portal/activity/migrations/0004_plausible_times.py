from datetime import UTC, datetime, timedelta
from typing import Any
from uuid import UUID

from django.apps.registry import Apps
from django.db import migrations
from django.utils import timezone


def correct_times(apps: Apps, schema_editor: object) -> None:
    """An event from a wrong clock takes the time of the last sound one stored before it.

    That is the nearest record of when it arrived. It is stored anew, so that a rebuild notices.
    """
    events: Any = apps.get_model("activity", "Event").objects
    statements: Any = apps.get_model("activity", "Statement").objects
    bounds = (datetime(2002, 1, 1, tzinfo=UTC), timezone.now() + timedelta(minutes=1))
    sound = {"time__range": [int(moment.timestamp() * 1000) for moment in bounds]}
    wrong = list(events.exclude(**sound).select_related("student").order_by("time", "pk"))
    if not wrong or not events.filter(**sound).exists():
        return
    for place, event in enumerate(wrong, start=1):
        instant = {"student": event.student_id, "object": event.object_id, "time": event.time}
        earlier = events.filter(pk__lt=event.pk, **sound).order_by("pk").last()
        time = place + (
            earlier.time if earlier else int(event.student.joined_at.timestamp() * 1000)
        )
        while events.filter(**instant | {"time": time}).exists():
            time += 1
        statements.filter(**instant).update(time=time)
        # As an import names it, so that importing its row again adds nothing.
        event.uuid = event.uuid or UUID(int=event.object_id << 64 | event.time % (1 << 64))
        event.delete()
        event.time = time
        event.save()


class Migration(migrations.Migration):
    dependencies = [("activity", "0003_forgotten")]

    operations = [migrations.RunPython(correct_times, migrations.RunPython.noop)]
