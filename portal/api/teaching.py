"""A teacher's queue and decisions."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import get_object_or_404
from rest_framework.request import Request
from rest_framework.response import Response

from portal.api.base import Endpoint, IdField, Serializer, no_content
from portal.api.paging import PageQuery, list_of, paged
from portal.api.serializers import Named, Object
from portal.catalogue.models import LearningObject
from portal.courses import decisions, models
from portal.courses.access import class_list, taught_courses
from portal.courses.object_changes import accept_changes
from portal.teaching.alerts import alerts_for
from portal.teaching.queue import queue_for


class Whom(Serializer):
    """The group or the student that is meant. With neither, it is the whole course."""

    group = IdField(required=False)
    student = IdField(required=False)


class Suggestion(Serializer):
    object = Object()
    reach = serializers.IntegerField(help_text="The students that it is suggested to.")
    reasons = serializers.ListField(child=serializers.CharField())
    is_showing = serializers.BooleanField(help_text="It needs no approval.")


class Alert(Serializer):
    object = Object()
    problems = serializers.ListField(child=serializers.CharField())


class Queue(Serializer):
    results = Suggestion(many=True, source="suggestions", help_text="The first 20, by reach.")
    next = serializers.URLField(allow_null=True, help_text="Null. Deciding brings up more.")
    waiting = serializers.IntegerField()
    students = serializers.IntegerField()
    well_served = serializers.IntegerField(help_text="With five approved suggestions left to open.")
    alerts = Alert(many=True, help_text="What has changed or died since it was chosen.")


class NewDecision(Whom):
    verdict = serializers.ChoiceField(models.Decision.Verdict.values)
    objects = serializers.ListField(
        child=IdField(), min_length=1, max_length=decisions.MOST_AT_ONCE
    )
    note = serializers.CharField(
        max_length=models.NOTE_LENGTH, default="", allow_blank=True, help_text="For a pin."
    )


class Decision(Serializer):
    id = serializers.IntegerField()
    object = Named()
    verdict = serializers.ChoiceField(models.Decision.Verdict.values)
    note = serializers.CharField()
    group = serializers.IntegerField(source="group_id", allow_null=True)
    student = serializers.IntegerField(source="student_id", allow_null=True)
    decided_at = serializers.DateTimeField()


class Member(Serializer):
    student = Named()
    group = Named(allow_null=True)


class Teaching(Endpoint):
    def course(self, course_id: int) -> models.Course:
        return get_object_or_404(taught_courses(self.person), pk=course_id)


class QueueView(Teaching):
    @extend_schema(parameters=[Whom], responses=Queue)
    def get(self, request: Request, course_id: int) -> Response:
        """Returns the suggestions that wait for a teacher's decision, and the course's alerts."""
        scope = decisions.scope_in(self.course(course_id), **self.query(Whom))
        found: dict[str, Any] = queue_for(self.person, scope)._asdict()
        return Response(Queue(found | {"alerts": alerts_for([course_id])[course_id]}).data)


class MembersView(Teaching):
    @extend_schema(parameters=[PageQuery], responses=list_of(Member))
    def get(self, request: Request, course_id: int) -> Response:
        """Lists a course's students, with their groups."""
        members = class_list(self.course(course_id)).select_related("student", "group")
        return paged(self, members, lambda page: Member(page, many=True).data)


class DecisionsView(Teaching):
    @extend_schema(parameters=[PageQuery], responses=list_of(Decision))
    def get(self, request: Request, course_id: int) -> Response:
        """Lists a course's decisions, latest first."""
        rows = self.course(course_id).decisions.select_related("object").defer("object__original")
        return paged(self, rows, lambda page: Decision(page, many=True).data, "-pk")

    @extend_schema(request=NewDecision, responses={201: list_of(Decision)})
    def post(self, request: Request, course_id: int) -> Response:
        """Approves, pins, rejects or blocks some objects, all or none."""
        course, asked = self.course(course_id), self.body(NewDecision)
        scope = decisions.scope_in(course, asked.get("group"), asked.get("student"))
        objects = decisions.objects_to_judge(course, asked["verdict"], asked["objects"])
        made = decisions.decide(self.person, scope, asked["verdict"], objects, asked["note"])
        return Response({"results": Decision(made, many=True).data, "next": None}, 201)


class DecisionView(Teaching):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, course_id: int, decision_id: int) -> Response:
        """Undoes a decision."""
        course = self.course(course_id)
        decisions.undo_decisions(self.person, course, course.decisions.filter(pk=decision_id))
        return no_content()


class AlertView(Teaching):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, course_id: int, object_id: int) -> Response:
        """Accepts the changes to an object, which clears the course's alert about it."""
        accept_changes(self.course(course_id), get_object_or_404(LearningObject, pk=object_id))
        return no_content()
