"""Who sees which courses and objects. Loading one from here is authorising it."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from portal.accounts.models import Role, User
from portal.catalogue.access import objects_for_teachers
from portal.catalogue.models import LearningObject
from portal.catalogue.subjects import SubjectTree
from portal.core.site import site_settings
from portal.courses.guidance import load_guidance
from portal.courses.models import Course, Decision, Enrolment, Material


def taught_courses(person: User) -> QuerySet[Course]:
    if person.is_admin:
        return Course.objects.all()
    if not person.can_teach:
        return Course.objects.none()
    return Course.objects.filter(pk__in=person.courses_taught.values("pk"))


def attended_courses(person: User) -> QuerySet[Course]:
    enrolled = Course.objects.filter(pk__in=person.enrolments.values("course"))
    return enrolled.exclude(state=Course.State.DRAFT)


def visible_courses(person: User) -> QuerySet[Course]:
    return taught_courses(person) | attended_courses(person)


def class_list(course: Course) -> QuerySet[Enrolment]:
    """Someone who has since become a teacher or an admin is no longer on it."""
    return course.enrolments.filter(student__role=Role.STUDENT)


def followed(course: Course) -> QuerySet[Enrolment]:
    """Those whose work its teachers may follow. Not in a draft, which students cannot see."""
    return class_list(course).exclude(course__state=Course.State.DRAFT)


def resettable(teacher: User, course: Course) -> QuerySet[Enrolment]:
    """The students whose password a teacher of the course may reset."""
    return (
        class_list(course)
        if teacher.is_admin
        else class_list(course).filter(student__made_by=course)
    )


def visible_objects(person: User) -> QuerySet[LearningObject]:
    objects = objects_for_teachers()
    if person.can_teach:
        return objects
    courses = list(attended_courses(person).values_list("pk", flat=True))
    objects = objects.alias(first=Coalesce("copy_of", "pk"))
    if site_settings().approved_only:
        objects = objects.filter(_allowed_by_teachers(person))
    if not courses:
        return objects.filter(visibility="everyone")
    materials = Material.objects.filter(lesson__course__in=courses)
    blocks = Decision.objects.filter(course__in=courses, verdict=Decision.Verdict.BLOCK)
    blocks = blocks.annotate(first=Coalesce("object__copy_of", "object"))
    # One course's block leaves another's lessons whole.
    own_block = blocks.filter(course=OuterRef("lesson__course"), first=OuterRef("first"))
    taught = materials.alias(first=Coalesce("object__copy_of", "object")).exclude(Exists(own_block))
    return objects.exclude(visibility="teachers").filter(
        Q(pk__in=taught.values("object"))
        | (Q(visibility="everyone") & ~Q(first__in=blocks.values("first")))
    )


def personal_limits(person: User) -> object:
    """All that `visible_objects` rests on besides the objects, to tell when it changes."""
    if person.can_teach:
        return person.role
    courses = attended_courses(person)
    blocks = Decision.objects.filter(course__in=courses, verdict=Decision.Verdict.BLOCK)
    materials = Material.objects.filter(lesson__course__in=courses).order_by("object")
    special = materials.filter(
        Q(object__visibility="lessons") | Q(object__in=blocks.values("object"))
    )
    allowed = site_settings().approved_only and sorted(
        load_guidance([person.pk])[person.pk], key=repr
    )
    return [*blocks.values_list("object")], [*special.values_list("object")], allowed


def _allowed_by_teachers(student: User) -> Q:
    allowed = Q(pk__in=[])
    for course in load_guidance([student.pk])[student.pk]:
        firsts = LearningObject.objects.filter(pk__in=course.taught).values("copy_of")
        allowed |= Q(pk__in=course.taught) | Q(pk__in=firsts) | Q(first__in=course.approved)
        allowed |= Q(repository__in=course.trusted) & ~Q(first__in=course.rejected)
    return allowed


def visible_subjects(person: User) -> SubjectTree:
    """Those with an object that the person may see, in them or below them."""
    tagged = visible_objects(person).values_list("subjects", flat=True).distinct()
    return SubjectTree.load().above(tagged)
