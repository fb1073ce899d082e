"""What a class's past lessons weigh against its address."""

from msgspec.structs import replace

from tests.server.tournament.test_a_class import Class
from wartable_server.config import Limits
from wartable_server.hub.footprint import footprint
from wartable_server.hub.quota import AddressQuota
from wartable_server.tournament.state import Progress


class Screen:
    is_dropped = False

    def bytes_taken(self):
        return 0

    def drop(self):
        self.is_dropped = True


def still_open(classes, children, days):
    past = tuple(Progress(n, (("2027-01-01", "sum", 9, 9),) * days) for n in range(children))
    document, quota = replace(Class(children).tournament, progress=past), AddressQuota(Limits())
    screens = [Screen() for _ in range(classes)]
    for screen in screens:
        quota.documents.note(screen, footprint(document))
    return sum(not screen.is_dropped for screen in screens)


def test_a_schools_year_stays_open_and_many_of_the_largest_classes_do_not():
    assert still_open(66, children=30, days=200) == 66
    assert still_open(18, children=256, days=600) <= 4
