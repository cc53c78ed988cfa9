"""The failures that got no `known` verdict, a group for each signature."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Max, QuerySet
from django.http import Http404
from django.utils.text import slugify

from cases.content import DRAFT, CaseContent
from cases.formats.fields import clean_case
from cases.matching.diagnosis import diagnose
from cases.matching.index import SignatureIndex
from cases.models import Case, Sighting
from cases.services import editing
from cases.services.diagnosing import log_of
from cases.services.reading import PUBLISH, Actor, find_case, require
from cases.services.recording import kept_since
from cases.services.revisions import current_position
from cases.services.signatures import current_index

# How many of the commonest groups are tried against a case while its curator waits.
REVIEWED_GROUPS = 300

_reviewed_at = ""


@dataclass(frozen=True)
class Group:
    fingerprint: str
    count: int
    last_seen: datetime
    headline: str
    excerpt: str
    verdict: str
    closest: str


class Inbox:
    """A sequence for a paginator, most often seen first."""

    def __init__(self) -> None:
        review()

    def __len__(self) -> int:
        return _waiting().values("fingerprint").distinct().count()

    def __getitem__(self, page: slice) -> list[Group]:
        # The rarer groups are checked only when their page is shown.
        while _clear_answered(groups := _groups(_waiting(), page)):
            pass
        return groups


def review() -> int:
    """Clears the groups that the latest edits answer, whoever made them, and counts them."""
    global _reviewed_at
    if _reviewed_at == (position := current_position()):
        return 0
    cleared = _clear_answered(commonest_groups())
    _reviewed_at = position
    return cleared


def commonest_groups(limit: int = REVIEWED_GROUPS) -> list[Group]:
    return _groups(_waiting(), slice(limit))


def find_group(fingerprint: str) -> Group:
    if groups := _groups(_waiting().filter(fingerprint=fingerprint), slice(1)):
        return groups[0]
    raise Http404("That group has left the inbox.")


def dismiss(actor: Actor, group: Group) -> None:
    require(actor, PUBLISH)
    _clear([group])


def draft_case(actor: Actor, group: Group) -> Case:
    require(actor, PUBLISH)
    title = group.headline[:120].strip()
    stem = slugify(title).replace("_", "-")[:60].strip("-") or "failure"
    slug = f"{stem}-{group.fingerprint[:6]}"
    with suppress(Http404):
        return find_case(actor, slug)  # drafted before, and perhaps renamed since
    content = CaseContent(slug=slug, title=title, log_excerpt=group.excerpt, status=DRAFT)
    return editing.create_case(actor, clean_case(vars(content)), "Drafted from the inbox")


def add_to_case(actor: Actor, group: Group, case: Case) -> bool:
    """Returns whether the group is now answered."""
    editing.add_example(actor, case, group.excerpt)
    return bool(_clear_answered([group]))


def _clear_answered(groups: list[Group]) -> int:
    index = current_index()
    answered = [group for group in groups if _is_answered(group, index)]
    if answered:
        _clear(answered)
    return len(answered)


def _is_answered(group: Group, index: SignatureIndex) -> bool:
    if not (log := log_of(group.excerpt)) or (found := diagnose(log, index)).verdict != "known":
        return False
    # If this very case declined the whole log, it was for something that the excerpt doesn't
    # show, such as a version, and it would decline again.
    unchanged = Case.objects.filter(slug=group.closest, updated_at__lt=group.last_seen)
    return found.matches[0].slug != group.closest or not unchanged.exists()


def _waiting() -> QuerySet[Sighting]:
    return Sighting.objects.filter(at__gte=kept_since(), fingerprint__gt="")


def _groups(sightings: QuerySet[Sighting], page: slice) -> list[Group]:
    tallies = sightings.values("fingerprint").annotate(seen=Count("id"), latest=Max("id"))
    counts = dict(tallies.order_by("-seen", "-latest").values_list("latest", "seen")[page])
    latest = Sighting.objects.in_bulk(counts)
    return [
        Group(one.fingerprint, count, one.at, one.headline, one.excerpt, one.verdict, one.case_slug)
        for pk, count in counts.items()
        if (one := latest.get(pk))
    ]


def _clear(groups: list[Group]) -> None:
    """The sightings stay, without their text, as part of the dashboard's counts."""
    sightings = Sighting.objects.filter(fingerprint__in=[group.fingerprint for group in groups])
    sightings.update(fingerprint="", headline="", excerpt="")
