"""The readers of all kinds of sheet share this base, which gives every row an outcome."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from bunco_desk.domain.basics.errors import Refusal
from bunco_desk.domain.basics.names import clean_label, name_key
from bunco_desk.domain.basics.people import Role
from bunco_desk.exchange.sheets.columns import NAME_KEYS
from bunco_desk.exchange.sheets.dates import DateOrder, DayMonthDoubt
from bunco_desk.exchange.sheets.findings import Flaw, Question, Reading
from bunco_desk.exchange.sheets.plan import Plan
from bunco_desk.exchange.sheets.row import SheetRow
from bunco_desk.services.imports.contents import IN_DOUBT, LEFT_OUT, Listed, RowOutcome

MOST_PROBLEMS = 200


class TooManyProblems(Exception):
    """This stops a reading that has more problems than anyone could go through."""


class SheetReader:
    """A reader follows one plan, and adds what it finds to a `Reading`.

    `read` calls `check`, sets aside the rows that are only totals or notes, and then calls
    `read_rows`, which each kind supplies.
    """

    def __init__(self, plan: Plan, order: DateOrder | None, reading: Reading) -> None:
        self.plan = plan
        self.order = order
        self.reading = reading
        self.contents = reading.contents
        self.rows: list[tuple[SheetRow, RowOutcome]] = []
        self._shared_names: set[str] = set()

    @staticmethod
    def date_texts(plan: Plan) -> Iterator[str]:
        """Yield the texts that may show whether the file has the day or the month first."""
        yield from ()

    def check(self) -> None:
        """Refuse a sheet that cannot be read at all."""
        plan = self.plan
        if not set(plan.meanings) & set(NAME_KEYS):
            raise Refusal(
                "No column of names was found. Add a header row, like Name, Email, Phone, "
                "or say which column has them."
            )
        for column in (n for key in NAME_KEYS for n in plan.columns(key) if plan.header[n]):
            title = plan.header[column]
            twins = [n for n, other in enumerate(plan.header) if other == title]
            if any(not (plan.meanings[n] or plan.answer(n)) for n in twins):
                raise Refusal(
                    f"Two columns are headed “{title}”. Put the lists one below the other."
                )

    def read_rows(self) -> None:
        raise NotImplementedError

    def read(self) -> None:
        plan = self.plan
        for warning in plan.sheet.warnings:
            self.note(warning)
        with self.noting():
            self.check()
            for number, cells in enumerate(plan.sheet.rows[plan.start :], plan.start + 1):
                if any(cells):
                    row = SheetRow(plan, cells)
                    line = RowOutcome(plan.sheet.source, number)
                    self.contents.rows.append(line)
                    if row.is_filler:
                        line.say(LEFT_OUT, "It is a total, a note or a heading.")
                    else:
                        self.rows.append((row, line))
            self._find_clashes()
            self.read_rows()

    @contextmanager
    def noting(
        self, row: SheetRow | None = None, line: RowOutcome | None = None, place: str = ""
    ) -> Iterator[None]:
        """Record any refusal raised inside as a problem of this row or place, and go on."""
        try:
            yield
        except Refusal as refusal:
            where = ", ".join(
                filter(None, (self.plan.sheet.source, f"row {line.row}" if line else place))
            )
            problem = f"{where}: {refusal}"
            if line:
                line.say(IN_DOUBT, str(refusal))
            if isinstance(refusal, DayMonthDoubt):
                self.reading.doubt = self.reading.doubt or problem
                return
            self.reading.problems.append(problem)
            if row and line and row.culprit is not None:
                self.reading.flaws[problem] = Flaw(self.plan, line.row - 1, row.culprit)
            if len(self.reading.problems) >= MOST_PROBLEMS:
                raise TooManyProblems from None

    def note(self, text: str) -> None:
        """Add a warning about this sheet."""
        self.reading.notes.append(f"{self.plan.sheet.source}: {text}")

    def ask(self, question: Question) -> None:
        """Add a question, unless it has been asked of this sheet already."""
        if all(
            q.plan is not self.plan or q.asked_as != question.asked_as
            for q in self.reading.questions
        ):
            self.reading.questions.append(question)

    def _find_clashes(self) -> None:
        """Find the names that only a middle name or a suffix tells apart."""
        if not (self.plan.columns("middle") or self.plan.columns("suffix")):
            return
        full_names: defaultdict[str, set[str]] = defaultdict(set)
        for row, _ in self.rows:
            with suppress(Refusal):
                full_names[name_key(row.name)].add(name_key(row.full_name))
        self._shared_names = {key for key, spellings in full_names.items() if len(spellings) > 1}

    def listed(self, row: SheetRow, role: Role) -> Listed:
        """Return the person in a row, by full name where the short one is shared."""
        name, full_name = row.name, row.full_name
        email = clean_label(row.email, "An email")
        phone = clean_label(row.phone, "A phone number")
        person = Listed(name, role, email, phone, full_name, name if full_name else "")
        if full_name and name_key(name) in self._shared_names:
            return replace(person, name=full_name)
        return person

    def told_apart(self, row: SheetRow, role: Role) -> Listed:
        """Return the person in a row. A namesake with other details gets a number."""
        person = self.listed(row, role)
        apart, doubt = self.contents.told_apart(person)
        if doubt:
            self.note(doubt)
        return apart
