"""The endpoints for goals, and for the path to an object."""

from typing import Any

from django.http import Http404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.base import Endpoint, IdField, Serializer, no_content
from portal.api.device_query import DeviceQuery, requested_device
from portal.api.paging import list_of, whole
from portal.api.serializers import Named, Object, object_summary
from portal.courses.access import visible_subjects
from portal.paths.goals import goals_of, set_goal
from portal.paths.routes import routes_to
from portal.recommendations.goal_steps import target_of_goal
from recommender.paths.planning import GoalTarget


class Step(Object):
    reason = serializers.CharField()
    caveat = serializers.CharField(allow_blank=True, help_text="What speaks against it.")


class Path(Serializer):
    results = Step(many=True)
    next = serializers.URLField(allow_null=True)
    seconds = serializers.IntegerField(help_text="The total, of the steps that state a length.")
    done = serializers.IntegerField(help_text="The steps that are finished or known.")


def _path(view: Endpoint, goal_target: GoalTarget) -> dict[str, Any]:
    (route,) = routes_to(
        view.person, [goal_target], requested_device(view.request, view.query(DeviceQuery))
    )
    steps = [
        object_summary(step.object) | {"reason": step.reason, "caveat": step.caveat}
        for step in route.steps
    ]
    return {"results": steps, "next": None, "seconds": route.seconds, "done": len(route.done)}


class PathView(Endpoint):
    @extend_schema(parameters=[DeviceQuery], responses=Path)
    def get(self, request: Request, object_id: int) -> Response:
        """Lists what to study, in order, to reach an object.

        The last step is always that object.
        """
        obj = self.visible_object(object_id)
        path = _path(self, GoalTarget([obj.pk]))
        if not path["results"]:
            reason = _("You have reached it.") if path["done"] else ""
            path["results"] = [object_summary(obj) | {"reason": reason, "caveat": ""}]
        return Response(path)


class Goal(Named):
    object = serializers.IntegerField(source="object_id", allow_null=True)
    subject = serializers.IntegerField(source="subject_id", allow_null=True)
    course = serializers.IntegerField(
        source="course_id", allow_null=True, help_text="If a teacher set it."
    )


class NewGoal(Serializer):
    object = IdField(required=False)
    subject = IdField(required=False, help_text="In place of an object.")
    via = serializers.ListField(
        child=IdField(),
        max_length=10,
        default=list,
        help_text="To keep an explored path, its other objects.",
    )


class GoalsView(Endpoint):
    @extend_schema(responses=list_of(Goal))
    def get(self, request: Request) -> Response:
        """Lists the caller's own goals, and those of their courses."""
        return whole(Goal(goals_of(self.person), many=True).data)

    @extend_schema(request=NewGoal, responses={201: Goal})
    def post(self, request: Request) -> Response:
        """Sets a goal, whose next step then leads the caller's list."""
        asked = self.body(NewGoal)
        if "object" in asked:
            via = [self.visible_object(pk).pk for pk in asked["via"]]
            goal = set_goal(self.person, self.visible_object(asked["object"]), via)
        elif "subject" not in asked:
            raise serializers.ValidationError(_("Give an object or a subject."))
        elif subject := visible_subjects(self.person).by_id.get(asked["subject"]):
            goal = set_goal(self.person, subject)
        else:
            raise Http404
        return Response(Goal(goal).data, 201)


class GoalView(Endpoint):
    @extend_schema(parameters=[DeviceQuery], responses=Path)
    def get(self, request: Request, goal_id: int) -> Response:
        """Lists the steps that are left on the path to a goal."""
        return Response(
            _path(self, target_of_goal(get_object_or_404(goals_of(self.person), pk=goal_id)))
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, goal_id: int) -> Response:
        """Drops one of the caller's own goals."""
        get_object_or_404(self.person.goals, pk=goal_id).delete()
        return no_content()
