"""The domain holds the rules of the game and of its money, as frozen values and pure functions.

Nothing here knows Qt or the database. Each folder uses only those above it in this list.

    basics         refusals, words, names, people and amounts
    model          the values: rules, pots, nights, tables, ledger entries and seasons
    game           seating, play, rolls and tallies
    bookkeeping    accounts, balances, what a payment settles, and cash counts
    awarding       who wins a prize, how it is paid, and finishing a night
    reconciling    a bank's or a payment app's statement against the books
    door_balances  what each player at the door is charged, has paid and owes
    door           checking in and out, and taking pay-ins
    portable       a night apart from its club
    scorecards     reading score cards, and finding a wrong mark
    season         standings, awards, planning and reminders
    fundraiser     tickets, supporters, lots, things on sale and letters
    reporting      the treasurer's reports, and what is left to do
"""
