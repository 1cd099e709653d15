"""Each released sheet's function makes its document from a `Job`, and returns the pages."""

from PySide6.QtGui import QImage

from bunco_desk._legacy.printing.job import Job, gathering_of, stationery_of
from bunco_desk.printing.document import Document, Page
from bunco_desk.printing.gathering import Payments
from bunco_desk.printing.picture import NightPicture
from bunco_desk.printing.sheets import cards, club, fundraiser, game, keepsakes, kit, lists, money
from bunco_desk.printing.sheets.invitation import Invitation
from bunco_desk.printing.sheets.letters import ThankYouLetters
from bunco_desk.printing.sheets.photo_cards import PhotoCards
from bunco_desk.printing.sheets.results import NightResults, SeasonStandings
from bunco_desk.printing.sheets.rules import RulesSheet
from bunco_desk.printing.sheets.tallies import TableTallies

Card = cards.Card
Drawing = keepsakes.Drawing


def _pages(job: Job, document: Document) -> list[Page]:
    return document.pages(stationery_of(job))


def _paid(job: Job) -> Payments:
    return job.paid or (job.night.payments if job.night else {})


def whole_kit(job: Job) -> list[Page]:
    return _pages(job, kit.Kit(gathering_of(job), _paid(job), job.named_cards, job.photo_cards))


def rules_sheet(job: Job) -> list[Page]:
    return _pages(job, RulesSheet(gathering_of(job)))


def rotation_sheet(job: Job) -> list[Page]:
    return _pages(job, game.RotationTracker(gathering_of(job)))


def table_signs(job: Job) -> list[Page]:
    return _pages(job, game.TableSigns(gathering_of(job)))


def checklist(job: Job) -> list[Page]:
    return _pages(job, game.Checklist(gathering_of(job)))


def score_cards(job: Job) -> list[Page]:
    return _pages(job, cards.ScoreCards(gathering_of(job), job.named_cards))


def ghost_cards(job: Job) -> list[Page]:
    return _pages(job, cards.GhostCards(job.rules, job.night.ghosts if job.night else ()))


def photo_cards(job: Job) -> list[Page]:
    return _pages(job, PhotoCards(gathering_of(job), job.named_cards))


def table_tallies(job: Job) -> list[Page]:
    return _pages(job, TableTallies(gathering_of(job)))


def sign_in(job: Job) -> list[Page]:
    return _pages(job, lists.SignInSheet(gathering_of(job), _paid(job)))


def seating_list(job: Job) -> list[Page]:
    return _pages(job, lists.SeatingList(gathering_of(job)))


def results(job: Job) -> list[Page]:
    return _pages(job, NightResults(gathering_of(job)))


def standings(job: Job) -> list[Page]:
    return _pages(job, SeasonStandings(job.season, job.standings))


def name_tags(job: Job) -> list[Page]:
    return _pages(job, keepsakes.NameTags(gathering_of(job), job.named_cards))


def envelope_labels(job: Job) -> list[Page]:
    return _pages(job, keepsakes.EnvelopeLabels(gathering_of(job)))


def certificates(job: Job) -> list[Page]:
    return _pages(job, keepsakes.Certificates(job.season.name, job.awards, job.people))


def hosts(job: Job) -> list[Page]:
    return _pages(job, club.HostSchedule(job.schedule, job.people, job.usual_time, job.private))


def phone_list(job: Job) -> list[Page]:
    return _pages(job, club.PhoneList(tuple(job.people.values()), job.private))


def invitation(job: Job) -> list[Page]:
    return _pages(job, Invitation(job.night, job.people, job.pot.pay_in, job.usual_time))


def treasurer(job: Job) -> list[Page]:
    return _pages(job, money.TreasurersReport(job.report))


def cash_count(job: Job) -> list[Page]:
    return _pages(job, money.CashCountSheet(job.count))


def door_list(job: Job) -> list[Page]:
    return _pages(job, fundraiser.DoorList(gathering_of(job), _paid(job), job.lanes))


def bid_sheets(job: Job) -> list[Page]:
    return _pages(job, fundraiser.BidSheets(job.night.event.lots if job.night else ()))


def thank_yous(job: Job) -> list[Page]:
    return _pages(job, ThankYouLetters.of(job.night, job.givers, job.thanking))


def places(job: Job) -> dict[str, object]:
    return PhotoCards(gathering_of(job), job.named_cards).places(stationery_of(job))


def _picture(job: Job) -> NightPicture:
    return NightPicture(job.night, job.people, job.season, job.standings)


def winners_of(job: Job) -> list[tuple[str, str, str]]:
    return [*_picture(job).prizes_won(stationery_of(job))]


def night_picture(job: Job) -> QImage:
    return _picture(job).image(stationery_of(job))
