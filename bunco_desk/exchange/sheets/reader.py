"""What the readers of all kinds of sheet share: every row gets an outcome."""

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

_MOST_PROBLEMS = 200


class TooManyProblems(Exception):
    pass


class SheetReader:
    def __init__(self, plan: Plan, order: DateOrder | None, reading: Reading) -> None:
        self.plan, self.order, self.reading = plan, order, reading
        self.contents = reading.contents
        self.rows: list[tuple[SheetRow, RowOutcome]] = []
        self._spelled_out: set[str] = set()

    @staticmethod
    def date_texts(plan: Plan) -> Iterator[str]:
        """Those that may show whether its file has the day or the month first."""
        yield from ()

    def check(self) -> None:
        """Refuses a sheet that cannot be read at all."""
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
        plan, source = self.plan, self.plan.sheet.source
        for warning in plan.sheet.warnings:
            self.note(warning)
        with self.noting():
            self.check()
            for number, cells in enumerate(plan.sheet.rows[plan.start :], plan.start + 1):
                if any(cells):
                    row, line = SheetRow(plan, cells), RowOutcome(source, number)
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
            if len(self.reading.problems) >= _MOST_PROBLEMS:
                raise TooManyProblems from None

    def note(self, text: str) -> None:
        self.reading.notes.append(f"{self.plan.sheet.source}: {text}")

    def ask(self, question: Question) -> None:
        if all(
            q.plan is not self.plan or q.asked_as != question.asked_as
            for q in self.reading.questions
        ):
            self.reading.questions.append(question)

    def _find_clashes(self) -> None:
        """The names that only a middle name or a suffix tells apart."""
        fulls: defaultdict[str, set[str]] = defaultdict(set)
        has_more = self.plan.columns("middle") or self.plan.columns("suffix")
        for row, _ in self.rows if has_more else ():
            with suppress(Refusal):
                fulls[name_key(row.name)].add(name_key(row.full_name))
        self._spelled_out = {key for key, found in fulls.items() if len(found) > 1}

    def listed(self, row: SheetRow, role: Role) -> Listed:
        name, full = row.name, row.full_name
        email, phone = clean_label(row.email, "An email"), clean_label(row.phone, "A phone number")
        person = Listed(name, role, email, phone, full, name * bool(full))
        return (
            replace(person, name=full) if full and name_key(name) in self._spelled_out else person
        )

    def told_apart(self, row: SheetRow, role: Role) -> Listed:
        """A second woman of one name, with other details, gets a number."""
        person = self.listed(row, role)
        apart, doubt = self.contents.told_apart(person)
        if doubt:
            self.note(doubt)
        return apart
