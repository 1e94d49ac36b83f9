"""Plans the path to a goal and gives each step's reason in words, for a page or the API."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from portal.accounts.models import User
from portal.activity.progress import ObjectProgress, progress_by_object
from portal.catalogue.models import LearningObject, Subject
from portal.core.errors import UserError
from portal.courses.access import visible_summaries
from portal.recommendations.id_mapping import plan_in_ids, target_in_rows
from portal.recommendations.recommendations import plain_batch
from portal.recommendations.snapshots import current_engine
from portal.recommendations.wording.titles import rule_title
from recommender.batch import ANY_DEVICE, DeviceFacts
from recommender.paths.ordering import MOST_STEPS, TooFarError
from recommender.paths.planning import GoalTarget, Plan, Planner, Step


class RouteStep(NamedTuple):
    object: LearningObject
    reason: str
    caveat: str
    needs: list[int]
    object_progress: ObjectProgress | None
    is_next: bool


class Route(NamedTuple):
    steps: list[RouteStep]
    done: list[LearningObject]
    left_out: list[tuple[LearningObject, str]]
    awaits_approval: bool
    """True if some steps that are left out cannot be named until a teacher approves them."""

    @property
    def seconds(self) -> int:
        return sum(step.object.seconds or 0 for step in self.steps)

    @property
    def untimed(self) -> int:
        return sum(not step.object.seconds for step in self.steps)

    @property
    def total(self) -> int:
        return len(self.steps) + len(self.done)


def routes_to(
    person: User, targets: list[GoalTarget], device: DeviceFacts = ANY_DEVICE
) -> list[Route]:
    engine = current_engine()
    catalogue = engine.snapshot.catalogue
    planner = Planner(plain_batch(engine, person, device), engine.program)
    try:
        plans = [
            plan_in_ids(planner.plan(target_in_rows(target, catalogue)), catalogue)
            for target in targets
        ]
    except TooFarError:
        problem = _("That rests on over %(most)d resources. Choose a nearer goal.")
        raise UserError(problem % {"most": MOST_STEPS}) from None
    planned = [step for plan in plans for step in plan.steps]
    named = {pk for step in planned for pk in (step.object, step.in_place_of)}
    named.update(pk for plan in plans for pk in (*plan.done, *plan.left_out))
    objects = visible_summaries(person, named)
    subjects = Subject.objects.in_bulk({step.subject for step in planned} - {0})
    progress = progress_by_object(person, [step.object for step in planned])
    return [_route(plan, objects, subjects, progress) for plan in plans]


def _route(
    plan: Plan,
    objects: dict[int, LearningObject],
    subjects: dict[int, Subject],
    progress: dict[int, ObjectProgress],
) -> Route:
    planned = {step.object: step for step in plan.steps if step.object in objects}

    def reason(step: Step) -> str:
        if step.subject in subjects:
            return _("It is your step for %(subject)s.") % {"subject": subjects[step.subject]}
        if step.leads_to not in planned:
            return _("It is your goal.") if step.object == plan.goal else _("It is on your way.")
        titles = {"later": objects[step.leads_to], "other": objects.get(step.in_place_of)}
        if titles["other"]:
            return _("“%(later)s” builds on “%(other)s”, and this is much like it.") % titles
        return _("It prepares you for “%(later)s”.") % titles

    steps = [
        RouteStep(
            objects[pk],
            reason(step),
            rule_title(step.caveat),
            [one for one in step.needs if one in planned],
            progress.get(pk),
            pk == plan.next_step,
        )
        for pk, step in planned.items()
    ]
    return Route(
        steps,
        [objects[pk] for pk in plan.done if pk in objects],
        [(objects[pk], rule_title(rule)) for pk, rule in plan.left_out.items() if pk in objects],
        "unapproved" in plan.left_out.values(),
    )
